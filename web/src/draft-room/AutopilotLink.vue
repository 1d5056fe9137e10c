<script setup lang="ts">
// Hands the rest of a draft to the computer, or takes it back.
import type { FranchiseTeamFragment } from "#graphql";
import { useAutopilot } from "@/franchise/autopilot";
import ProblemList from "@/ui/ProblemList.vue";

defineProps<{ team: FranchiseTeamFragment }>();
const { action, setAutopilot } = useAutopilot();
</script>

<template>
  <button class="link -mb-2 text-sm" :aria-disabled="action.isBusy" @click="setAutopilot(team.id, !team.isAutopilot)">
    {{ team.isAutopilot ? "Autopilot is drafting. Take over" : "Let autopilot draft for me" }}
  </button>
  <ProblemList :problems="action.problems" />
</template>
