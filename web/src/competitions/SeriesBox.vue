<script setup lang="ts">
// Shows the two teams of one series, and the games that each has won.
import { computed } from "vue";
import { teamPath } from "@/site/links";
import type { Series } from "./names";

const { series } = defineProps<{ series: Series }>();
const correctedGames = computed(() => {
  const corrected = series.fixtures.filter(({ isCorrected }) => isCorrected);
  return corrected.map(({ number }) => `game ${number}`).join(", ");
});
</script>

<template>
  <li class="rows overflow-hidden">
    <p
      v-for="(side, place) in [series.top, series.bottom]"
      :key="place"
      class="flex h-11 items-center gap-2 px-3"
      :class="{ 'bg-highlight font-bold': side?.hasWon }"
    >
      <template v-if="side">
        <span class="w-4 shrink-0 text-xs text-muted"><span class="sr-only">Seed </span>{{ side.seed }}</span>
        <RouterLink :to="teamPath(side.team.id)" class="flex-1 truncate leading-11 -outline-offset-2 hover:underline">{{
          side.team.name
        }}</RouterLink>
        <span v-if="!series.isBye" class="font-display text-xl tabular-nums"
          ><span class="sr-only">{{ side.hasWon ? "won with" : "wins:" }} </span>{{ side.wins }}</span
        >
      </template>
      <span v-else class="note pl-6">{{ series.isBye ? "Bye" : "To be decided" }}</span>
    </p>
    <p v-if="correctedGames" class="px-3 py-1 text-xs text-muted">Corrected: {{ correctedGames }}</p>
  </li>
</template>
