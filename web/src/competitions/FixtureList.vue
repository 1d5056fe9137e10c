<script setup lang="ts">
// Shows a competition's schedule, with filters. A week of series has one line for each.
import { computed, defineAsyncComponent, ref } from "vue";
import { type CompetitionFragment, type FixtureFragment, FixturesDocument } from "#graphql";
import { useViewer } from "@/account/viewer";
import { usePages } from "@/api/queries";
import { groupBy } from "@/lists";
import LoadState from "@/ui/LoadState.vue";
import PagedList from "@/ui/PagedList.vue";
import SelectField from "@/ui/SelectField.vue";
import { rememberForBack } from "@/visit";
import ManagedFixture from "./ManagedFixture.vue";
import WeekPicker, { type Period } from "./WeekPicker.vue";
import WeekSeries from "./WeekSeries.vue";

const FixtureSheet = defineAsyncComponent(() => import("@/desk/seasons/FixtureSheet.vue"));
/** A schedule with more teams times rounds than this opens at the present week, and not at its start. */
const SHORT_SCHEDULE = 24;
const PAGE_SIZE = 10;
const WEEK_PAGE_SIZE = 100;
const STAGES = [
  { value: undefined, label: "All" },
  { value: false, label: "To play" },
  { value: true, label: "Played" },
];

const { competition } = defineProps<{ competition: CompetitionFragment }>();
const viewer = useViewer();
const teamId = rememberForBack("team", ref<string>());
const hasResult = rememberForBack("stage", ref<boolean>());
const period = rememberForBack("period", ref(firstPeriod()));
const round = computed(() => (typeof period.value === "number" ? period.value : undefined));
const managedId = ref<string>();
const fixtures = usePages(
  FixturesDocument,
  () => ({
    id: competition.id,
    teamId: teamId.value,
    hasResult: hasResult.value,
    round: round.value,
    isPlayoff: period.value === "all" ? undefined : period.value === "playoffs",
    first: round.value ? WEEK_PAGE_SIZE : PAGE_SIZE,
  }),
  (data) => data.competition?.fixtures,
);
const teams = computed(() => [
  { value: undefined, label: "All" },
  ...competition.teams.map(({ id, name }) => ({ value: id, label: name })),
]);
const managed = computed(() => fixtures.items.find(({ id }) => id === managedId.value));

/** These are the week's series, with the viewer's own first. There are none if each would be a single game. */
const series = computed(() => {
  if (!round.value || fixtures.hasMore) return [];
  const ownFirst = fixtures.items.toSorted((one, other) => Number(isOwn(other)) - Number(isOwn(one)));
  const groups = groupBy(ownFirst, (game) => `${game.round} ${game.homeTeam.id} ${game.awayTeam.id}`);
  return groups.size < fixtures.items.length ? [...groups] : [];
});

function isOwn({ homeTeam, awayTeam }: FixtureFragment): boolean {
  return viewer.manages(homeTeam.id) || viewer.manages(awayTeam.id);
}

function firstPeriod(): Period {
  if (competition.teams.length * competition.scheduleRounds <= SHORT_SCHEDULE) return "all";
  if (competition.bracket.length) return "playoffs";
  return competition.upcoming.nodes[0]?.round ?? competition.scheduleRounds;
}
</script>

<template>
  <section aria-label="Schedule" class="flex flex-col gap-2">
    <h2 class="heading">Schedule</h2>
    <WeekPicker v-if="competition.scheduleRounds > 1" v-model="period" :competition />
    <div class="grid grid-cols-2 gap-2">
      <SelectField v-model="teamId" label="Team" :options="teams" />
      <SelectField v-model="hasResult" label="Games" :options="STAGES" />
    </div>
    <LoadState v-if="series.length" :of="fixtures">
      <ul aria-label="Series" class="rows">
        <li v-for="[key, games] in series" :key>
          <WeekSeries :games :open="series.length === 1 || games.some(isOwn)">
            <ManagedFixture
              v-for="fixture in games"
              :key="fixture.id"
              :fixture
              :competition
              @manage="managedId = fixture.id"
            />
          </WeekSeries>
        </li>
      </ul>
    </LoadState>
    <PagedList v-else v-slot="{ item }" :of="fixtures" empty="No game matches these filters.">
      <ManagedFixture :fixture="item" :competition @manage="managedId = item.id" />
    </PagedList>
    <FixtureSheet v-if="managed" :fixture="managed" @close="managedId = undefined" />
  </section>
</template>
