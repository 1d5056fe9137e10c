<script setup lang="ts">
// Shows the series of a playoff or tournament, round by round. Double elimination has a row for each side.
import { computed } from "vue";
import type { CompetitionFragment } from "#graphql";
import { groupBy } from "@/lists";
import { roundName, seriesTerms } from "./names";
import SeriesBox from "./SeriesBox.vue";

/** A narrow bracket stacks its rounds at any width. */
const { competition } = defineProps<{ competition: CompetitionFragment; isNarrow?: boolean }>();
const sides = computed(() => {
  const bySide = groupBy(competition.bracket, ({ part }) => part === "LOSERS");
  return [...bySide.values()].map((series) => groupBy(series, ({ round }) => round));
});
</script>

<template>
  <section aria-label="Bracket" class="flex flex-col gap-2">
    <h2 class="heading">Bracket</h2>
    <p v-if="competition.elimination === 'DOUBLE'" class="note">
      A team is out once it has lost two series. If the unbeaten team loses the final, a second final decides.
    </p>
    <div
      v-for="(rounds, side) in sides"
      :key="side"
      class="grid grid-cols-1 gap-3 not-last:mb-3"
      :class="{ 'md:grid-cols-[repeat(auto-fill,minmax(14rem,1fr))]': !isNarrow }"
    >
      <div v-for="[round, seriesOfRound] in rounds" :key="round" class="flex flex-col gap-1">
        <h3 class="text-sm font-semibold">
          {{ roundName(round, competition) }}
          <span v-if="seriesOfRound[0]" class="font-normal text-muted">· {{ seriesTerms(seriesOfRound[0]) }}</span>
        </h3>
        <ol class="flex flex-1 flex-col justify-around gap-2">
          <SeriesBox v-for="series in seriesOfRound" :key="series.number" :series />
        </ol>
      </div>
    </div>
  </section>
</template>
