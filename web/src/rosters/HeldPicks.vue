<script setup lang="ts">
// Sums up the draft picks that a team holds, by year.
import { computed } from "vue";
import type { FranchisePickFragment, RosterFragment } from "#graphql";
import { countOf } from "@/format";
import { groupBy } from "@/lists";

const { team } = defineProps<{ team: RosterFragment }>();
const years = computed(() => groupBy(team.draftPicks, ({ year }) => year));
const isOwn = ({ originalTeam }: FranchisePickFragment): boolean => originalTeam.id === team.id;

/** Writes rounds 1, 2, 3 and 5 as "1–3, 5". */
function spansOf(picks: FranchisePickFragment[]): string {
  const spans: { first: number; last: number }[] = [];
  for (const { round } of picks) {
    const span = spans.at(-1);
    if (span?.last === round - 1) span.last = round;
    else spans.push({ first: round, last: round });
  }
  return spans.map(({ first, last }) => (first === last ? first : `${first}–${last}`)).join(", ");
}
</script>

<template>
  <section v-if="years.size" aria-label="Draft picks" class="flex flex-col gap-2">
    <h2 class="heading">Draft picks</h2>
    <ul class="rows">
      <li v-for="[year, picks] in years" :key="year" class="px-3 py-2">
        <b>Year {{ year }}: {{ countOf(picks.length, "pick") }}</b>
        <p v-if="picks.some(isOwn)" class="note">Its own, by round: {{ spansOf(picks.filter(isOwn)) }}</p>
        <p v-for="pick in picks.filter((held) => !isOwn(held))" :key="pick.id" class="note">
          Round {{ pick.round }}, from {{ pick.originalTeam.name }}
        </p>
      </li>
    </ul>
  </section>
</template>
