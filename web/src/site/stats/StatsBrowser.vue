<script setup lang="ts">
// Shows one table of a league's stats, or a search of its games, as the URL says.
import { Download } from "@lucide/vue";
import { computed, ref, watch } from "vue";
import { useRoute, useRouter } from "vue-router";
import { type LeagueFragment, type StatColumn, StatsPageDocument } from "#graphql";
import { useLoad } from "@/api/queries";
import { enumLabel } from "@/format";
import EmptyState from "@/ui/EmptyState.vue";
import LoadState from "@/ui/LoadState.vue";
import ViewTabs from "@/ui/ViewTabs.vue";
import { useGrowingList } from "../growing-list";
import LeagueSwitch from "../LeagueSwitch.vue";
import MoreButton from "../MoreButton.vue";
import ResultsByDay from "../scores/ResultsByDay.vue";
import { BATTING_LINE, FIELDING_LINE, PITCHING_LINE } from "../tables/columns";
import { type Choices, TABLES, bestFirst, csvPath, readChoices, variablesOf } from "./choices";
import RankedTable from "./RankedTable.vue";
import StatsFilters from "./StatsFilters.vue";

const TABLE_TABS = TABLES.map((value) => ({ value, label: enumLabel(value.toUpperCase()) }));

const { league } = defineProps<{ league: LeagueFragment }>();
const route = useRoute();
const router = useRouter();
const currentSeasonId = ref(league.currentSeason?.id);
const choices = computed(() => readChoices(route.query, league, currentSeasonId.value));
const variables = () => variablesOf(league.slug, choices.value);
const load = useLoad(StatsPageDocument, variables);
const page = computed(() => load.data?.league);
const games = useGrowingList(
  () => page.value?.games,
  StatsPageDocument,
  variables,
  (data) => data.league?.games,
);
const ranked = computed(() => ({
  slug: league.slug,
  choices: choices.value,
  onSort: sortBy,
  onShowEveryone: () => choose({ everyone: true }),
}));

// A season may have been opened since the app started.
watch(page, (loaded) => (currentSeasonId.value = loaded?.currentSeason?.id));

function choose(changes: Partial<Choices>): void {
  const texts = Object.entries(changes).map(([name, value]) => [name, value ? `${value}` : undefined]);
  router.replace({ query: { ...route.query, ...Object.fromEntries(texts) } });
}

function sortBy(column: StatColumn): void {
  const { sort, direction } = choices.value;
  const reversed = direction === "ASCENDING" ? "DESCENDING" : "ASCENDING";
  choose({ sort: column, direction: column === sort ? reversed : bestFirst(column) });
}
</script>

<template>
  <div class="flex flex-wrap items-center gap-2">
    <ViewTabs
      :model-value="choices.table"
      label="Table"
      :options="TABLE_TABS"
      class="w-full sm:mr-auto sm:w-96"
      @update:model-value="choose({ table: $event, sort: undefined, direction: undefined })"
    />
    <LeagueSwitch :slug="league.slug" class="max-sm:max-w-none max-sm:flex-1" />
    <a :href="csvPath(league.slug, choices)" download class="button text-sm max-sm:flex-1"
      ><Download class="size-4" />Download CSV</a
    >
  </div>
  <StatsFilters
    :league
    :choices
    :seasons="page?.competitions.nodes ?? []"
    :teams="page?.teams.nodes ?? []"
    @choose="choose"
  />
  <LoadState :of="load">
    <RankedTable
      v-if="page?.batting"
      v-bind="ranked"
      label="Batting"
      :first-page="page.batting"
      :pick="(data) => data.league?.batting"
      :columns="BATTING_LINE"
    />
    <RankedTable
      v-else-if="page?.pitching"
      v-bind="ranked"
      label="Pitching"
      :first-page="page.pitching"
      :pick="(data) => data.league?.pitching"
      :columns="PITCHING_LINE"
    />
    <RankedTable
      v-else-if="page?.fielding"
      v-bind="ranked"
      label="Fielding"
      :first-page="page.fielding"
      :pick="(data) => data.league?.fielding"
      :columns="FIELDING_LINE"
    />
    <section v-else-if="page?.games" aria-label="Games" class="flex flex-col gap-2">
      <h2 class="sr-only">Games</h2>
      <ResultsByDay v-if="games.items.length" :games="games.items" />
      <EmptyState v-else text="No game matches these filters." />
      <MoreButton :of="games" label="Earlier games" />
    </section>
  </LoadState>
</template>
