<script setup lang="ts">
// Ranks a competition's players by a measure that the user picks.
import { ref } from "vue";
import { type CompetitionFragment, type LeaderMeasure, LeadersDocument } from "#graphql";
import { usePages, withNodes } from "@/api/queries";
import { formatAverage, formatNumber, inningsPitched, percent } from "@/format";
import PagedList from "@/ui/PagedList.vue";
import SelectField from "@/ui/SelectField.vue";
import { rememberForBack } from "@/visit";

const rate = (value: number): string => value.toFixed(2);
const MEASURES: Record<LeaderMeasure, { label: string; format: (value: number) => string }> = {
  HITS: { label: "Hits", format: formatNumber },
  DOUBLES: { label: "Doubles", format: formatNumber },
  TRIPLES: { label: "Triples", format: formatNumber },
  HOME_RUNS: { label: "Home runs", format: formatNumber },
  RUNS_BATTED_IN: { label: "Runs batted in", format: formatNumber },
  WALKS: { label: "Walks", format: formatNumber },
  HIT_BY_PITCH: { label: "Hit by pitch", format: formatNumber },
  RUNS: { label: "Runs", format: formatNumber },
  STOLEN_BASES: { label: "Stolen bases", format: formatNumber },
  AVERAGE: { label: "Batting average", format: formatAverage },
  ON_BASE: { label: "On-base percentage", format: formatAverage },
  SLUGGING: { label: "Slugging", format: formatAverage },
  ON_BASE_PLUS_SLUGGING: { label: "OPS", format: formatAverage },
  STEAL_SUCCESS: { label: "Steal success", format: percent },
  OUTS_PITCHED: { label: "Innings pitched", format: inningsPitched },
  STRIKEOUTS_THROWN: { label: "Strikeouts", format: formatNumber },
  WINS: { label: "Wins", format: formatNumber },
  SAVES: { label: "Saves", format: formatNumber },
  EARNED_RUN_AVERAGE: { label: "ERA", format: rate },
  WHIP: { label: "WHIP", format: rate },
  STRIKEOUTS_PER_NINE: { label: "Strikeouts per nine", format: rate },
  WILD_PITCHES: { label: "Wild pitches", format: formatNumber },
  ASSISTS: { label: "Assists", format: formatNumber },
  ERRORS: { label: "Errors", format: formatNumber },
};
const OPTIONS = Object.entries(MEASURES).map(([value, { label }]) => ({ value: value as LeaderMeasure, label }));

const { competition } = defineProps<{ competition: CompetitionFragment }>();
const measure = rememberForBack("measure", ref<LeaderMeasure>("HITS"));
const leaders = usePages(
  LeadersDocument,
  () => ({ league: competition.league.slug, id: competition.id, measure: measure.value }),
  (data) =>
    withNodes(data.league?.leaderboard, (nodes) =>
      nodes.flatMap(({ rank, value, card }) => {
        if (!card) return [];
        return { ...card, rank, figure: MEASURES[measure.value].format(value) };
      }),
    ),
);
</script>

<template>
  <section aria-label="Leaders" class="flex flex-col gap-2">
    <h2 class="heading">Leaders</h2>
    <SelectField v-model="measure" label="Ranked by" :options="OPTIONS" />
    <PagedList v-slot="{ item }" :of="leaders" empty="Nobody qualifies yet.">
      <RouterLink :to="`/cards/${item.id}`" class="row min-h-11 py-1">
        <span class="w-5 shrink-0 text-sm text-muted">{{ item.rank }}</span>
        <span class="min-w-0 flex-1 truncate"
          ><b>{{ item.template.name }}</b> <span class="note">{{ item.team?.name }}</span></span
        >
        <span class="font-display text-xl tabular-nums">{{ item.figure }}</span>
      </RouterLink>
    </PagedList>
    <p v-if="competition.standings.length && competition.bracket.length" class="note">
      These count the playoffs too. The season's awards do not.
    </p>
  </section>
</template>
