<script setup lang="ts">
// Tells a GM that autopilot will play their games, which is easy to forget after a draft.
import ProblemList from "@/ui/ProblemList.vue";
import { useAutopilot } from "./autopilot";

defineProps<{ teamId: string }>();
const { action, setAutopilot } = useAutopilot();
</script>

<template>
  <p>Autopilot is on, so the computer plays your games.</p>
  <button class="button accent" :aria-disabled="action.isBusy" @click="setAutopilot(teamId, false)">
    Manage the team myself
  </button>
  <ProblemList :problems="action.problems" />
</template>
