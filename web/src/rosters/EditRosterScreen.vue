<script setup lang="ts">
// Lets a GM set a team's active roster, rotation and lineups.
import OwnRosterGate from "./OwnRosterGate.vue";
import RosterEditor from "./RosterEditor.vue";

defineProps<{ id: string }>();
</script>

<template>
  <h1 class="title">Set the roster</h1>
  <OwnRosterGate v-slot="{ team }" :team-id="id"><RosterEditor :team /></OwnRosterGate>
</template>
