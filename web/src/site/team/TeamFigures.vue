<script setup lang="ts">
// Sums up a team's season: its record, place, streak and odds.
import { computed } from "vue";
import type { TeamSummaryFragment } from "#graphql";
import { formatOdds } from "@/competitions/odds";
import { formatStreak } from "@/competitions/standings";
import { formatAverage, formatNumber, ordinal, signed } from "@/format";
import { formatRecord } from "../figures";
import FigureTiles, { type Figure } from "../FigureTiles.vue";

type Standing = NonNullable<TeamSummaryFragment["standing"]>;

const { summary } = defineProps<{ summary: TeamSummaryFragment }>();

function placeOf({ division, divisionPlace, divisionGamesBehind }: Standing): Figure {
  const where = division ? `In ${division.name}` : "Place";
  const label = divisionGamesBehind ? `${where}, ${divisionGamesBehind} back` : where;
  return { label, value: ordinal(divisionPlace) };
}

function oddsOf({ odds, hasClinched, isEliminated }: Standing): Figure[] {
  const hasPlayoffs = !!summary.competition?.playoffTeams;
  const race = hasPlayoffs ? "Playoffs" : "Title";
  if (hasClinched) return [{ label: race, value: hasPlayoffs ? "In" : "Won" }];
  if (isEliminated) return [{ label: race, value: "Out" }];
  if (!odds) return [];
  return [
    {
      label: hasPlayoffs ? "Playoff odds" : "Title odds",
      value: formatOdds(hasPlayoffs ? odds.playoffs : odds.title, false),
    },
  ];
}

const figures = computed<Figure[]>(() => {
  const { record, standing } = summary;
  const games = record.wins + record.losses;
  const wonAndLost = { label: "Record", value: formatRecord(record) };
  const runDifference = { label: "Run difference", value: signed(record.runsFor - record.runsAgainst) };
  if (!standing) {
    return [
      wonAndLost,
      { label: "Share won", value: games ? formatAverage(record.wins / games) : "–" },
      { label: "Games", value: formatNumber(games) },
      { label: "Runs scored", value: formatNumber(record.runsFor) },
      { label: "Runs allowed", value: formatNumber(record.runsAgainst) },
      runDifference,
    ];
  }
  return [
    wonAndLost,
    placeOf(standing),
    { label: "Streak", value: formatStreak(standing.streak) },
    { label: "Last ten", value: `${standing.lastTenWins}–${standing.lastTenLosses}` },
    runDifference,
    ...oddsOf(standing),
  ];
});
</script>

<template>
  <FigureTiles :figures />
</template>
