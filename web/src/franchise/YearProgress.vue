<script setup lang="ts">
// Shows the four phases of a franchise's year, and which of them it is in.
import { computed } from "vue";
import type { FranchisePhase } from "#graphql";
import { enumLabel } from "@/format";

const PHASES: FranchisePhase[] = ["DRAFT", "PRESEASON", "SEASON", "OFFSEASON"];

const { phase } = defineProps<{ phase: FranchisePhase }>();
const reached = computed(() => PHASES.indexOf(phase));
</script>

<template>
  <ol aria-label="The year" class="flex gap-1">
    <li
      v-for="(step, index) in PHASES"
      :key="step"
      :aria-current="index === reached ? 'step' : undefined"
      class="flex-1 border-t-4 pt-1 text-xs text-muted aria-[current]:font-bold aria-[current]:text-ink"
      :class="index <= reached ? 'border-brand-ink' : 'border-line'"
    >
      {{ enumLabel(step) }}
    </li>
  </ol>
</template>
