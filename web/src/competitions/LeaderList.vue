<script setup lang="ts">
import { ref } from "vue";
import { type CompetitionFragment, type LeaderMeasure, LeadersDocument } from "#graphql";
import { usePages } from "@/api/queries";
import { average, inningsPitched, number, percent } from "@/format";
import PagedList from "@/ui/PagedList.vue";
import SelectField from "@/ui/SelectField.vue";
import { remember } from "@/visit";

const rate = (value: number): string => value.toFixed(2);
const MEASURES: Record<LeaderMeasure, [name: string, print: (value: number) => string]> = {
  HITS: ["Hits", number],
  DOUBLES: ["Doubles", number],
  TRIPLES: ["Triples", number],
  HOME_RUNS: ["Home runs", number],
  RUNS_BATTED_IN: ["Runs batted in", number],
  WALKS: ["Walks", number],
  RUNS: ["Runs", number],
  STOLEN_BASES: ["Stolen bases", number],
  AVERAGE: ["Batting average", average],
  ON_BASE: ["On-base percentage", average],
  SLUGGING: ["Slugging", average],
  ON_BASE_PLUS_SLUGGING: ["OPS", average],
  STEAL_SUCCESS: ["Steal success", percent],
  OUTS_PITCHED: ["Innings pitched", inningsPitched],
  STRIKEOUTS_THROWN: ["Strikeouts", number],
  WINS: ["Wins", number],
  SAVES: ["Saves", number],
  EARNED_RUN_AVERAGE: ["ERA", rate],
  WHIP: ["WHIP", rate],
  STRIKEOUTS_PER_NINE: ["Strikeouts per nine", rate],
};
const OPTIONS = Object.entries(MEASURES).map(([value, [label]]) => ({ value: value as LeaderMeasure, label }));

const { competition } = defineProps<{ competition: CompetitionFragment }>();
const measure = remember("measure", ref<LeaderMeasure>("HITS"));
const leaders = usePages(
  LeadersDocument,
  () => ({ league: competition.league.slug, id: competition.id, measure: measure.value }),
  ({ league }) => {
    const [page, [, print]] = [league?.leaderboard, MEASURES[measure.value]];
    return (
      page && {
        ...page,
        nodes: page.nodes.flatMap((leader) =>
          leader.card ? { ...leader, ...leader.card, figure: print(leader.value) } : [],
        ),
      }
    );
  },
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
  </section>
</template>
