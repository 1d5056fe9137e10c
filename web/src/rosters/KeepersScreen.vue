<script setup lang="ts">
// Lets a GM name the players whom a team takes into the next year.
import KeepersForm from "./KeepersForm.vue";
import OwnRosterGate from "./OwnRosterGate.vue";

defineProps<{ id: string }>();
</script>

<template>
  <h1 class="title">Keepers</h1>
  <OwnRosterGate v-slot="{ team }" :team-id="id"><KeepersForm :team /></OwnRosterGate>
</template>
