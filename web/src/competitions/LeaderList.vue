<script setup lang="ts">
// Ranks a competition's players by a measure that the user picks.
import { ref } from "vue";
import { type CompetitionFragment, type LeaderMeasure, LeadersDocument } from "#graphql";
import { usePages, withNodes } from "@/api/queries";
import { playerPath } from "@/site/links";
import CheckField from "@/ui/CheckField.vue";
import PagedList from "@/ui/PagedList.vue";
import SelectField from "@/ui/SelectField.vue";
import { rememberForBack } from "@/visit";
import { describeTeams, identify, playerKindOf } from "./leaders";
import { MEASURES } from "./measures";

const OPTIONS = Object.entries(MEASURES).map(([value, { label }]) => ({ value: value as LeaderMeasure, label }));

const { competition } = defineProps<{ competition: CompetitionFragment }>();
const measure = rememberForBack("measure", ref<LeaderMeasure>("HITS"));
const withPlayoffs = rememberForBack("leaders with playoffs", ref(false));
const leaders = usePages(
  LeadersDocument,
  () => ({
    league: competition.league.slug,
    id: competition.id,
    measure: measure.value,
    of: playerKindOf(competition.league),
    withPlayoffs: withPlayoffs.value,
  }),
  (data) =>
    withNodes(data.league?.leaderboard, (nodes) =>
      nodes.map((leader) => ({
        ...identify(leader),
        rank: leader.rank,
        teams: describeTeams(leader),
        figure: MEASURES[measure.value].format(leader.value),
      })),
    ),
);
</script>

<template>
  <section aria-label="Leaders" class="flex flex-col gap-2">
    <h2 class="heading">Leaders</h2>
    <SelectField v-model="measure" label="Ranked by" :options="OPTIONS" />
    <CheckField v-if="competition.standings.length && competition.bracket.length" v-model="withPlayoffs"
      >Count the playoffs too</CheckField
    >
    <PagedList v-slot="{ item }" :of="leaders" empty="Nobody qualifies yet.">
      <RouterLink :to="playerPath(item.id, competition.league.slug)" class="row min-h-11 py-1">
        <span class="w-5 shrink-0 text-sm text-muted">{{ item.rank }}</span>
        <span class="min-w-0 flex-1 truncate"
          ><b>{{ item.name }}</b> <span class="note">{{ item.teams }}</span></span
        >
        <span class="font-display text-xl tabular-nums">{{ item.figure }}</span>
      </RouterLink>
    </PagedList>
    <RouterLink
      :to="{ path: '/stats', query: { league: competition.league.slug, season: competition.id } }"
      class="link self-start"
      >All its stats</RouterLink
    >
  </section>
</template>
