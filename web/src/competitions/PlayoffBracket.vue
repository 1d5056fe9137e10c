<script setup lang="ts">
// Shows the series of a playoff or tournament, round by round.
import { computed } from "vue";
import type { CompetitionFragment } from "#graphql";
import { roundName } from "./names";

const { bracket } = defineProps<{ bracket: CompetitionFragment["bracket"] }>();
const rounds = computed(() =>
  Array.from({ length: bracket.at(-1)?.round ?? 0 }, (_, index) => bracket.filter(({ round }) => round === index + 1)),
);

function correctedGames(games: { number: number; isCorrected: boolean }[]): string {
  const corrected = games.filter(({ isCorrected }) => isCorrected);
  return corrected.map(({ number }) => `game ${number}`).join(", ");
}
</script>

<template>
  <section aria-label="Bracket" class="flex flex-col gap-2">
    <h2 class="heading">Bracket</h2>
    <div class="grid grid-cols-1 gap-3 md:auto-cols-[minmax(0,22rem)] md:grid-flow-col md:grid-cols-none">
      <div v-for="(seriesOfRound, index) in rounds" :key="index" class="flex flex-col gap-1">
        <h3 class="text-sm font-semibold">
          {{ roundName(index + 1, rounds.length) }}
          <span class="font-normal text-muted"
            >· {{ seriesOfRound[0]?.bestOf === 1 ? "one game" : `best of ${seriesOfRound[0]?.bestOf}` }}</span
          >
        </h3>
        <ol class="flex flex-1 flex-col justify-around gap-2">
          <li v-for="series in seriesOfRound" :key="series.number" class="rows overflow-hidden">
            <p
              v-for="(side, place) in [series.top, series.bottom]"
              :key="place"
              class="flex h-9 items-center gap-2 px-3"
              :class="{ 'bg-accent/25 font-bold': side?.hasWon }"
            >
              <template v-if="side">
                <span class="w-4 shrink-0 text-xs text-muted"><span class="sr-only">Seed </span>{{ side.seed }}</span>
                <span class="flex-1 truncate">{{ side.team.name }}</span>
                <span v-if="!series.isBye" class="font-display text-xl tabular-nums"
                  ><span class="sr-only">{{ side.hasWon ? "won with" : "wins:" }} </span>{{ side.wins }}</span
                >
              </template>
              <span v-else class="note pl-6">{{ series.isBye ? "Bye" : "To be decided" }}</span>
            </p>
            <p v-if="series.fixtures.some(({ isCorrected }) => isCorrected)" class="px-3 py-1 text-xs text-muted">
              Corrected: {{ correctedGames(series.fixtures) }}
            </p>
          </li>
        </ol>
      </div>
    </div>
  </section>
</template>
