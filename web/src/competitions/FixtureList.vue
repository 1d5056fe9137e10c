<script setup lang="ts">
// Shows a competition's schedule, with filters.
import { Gavel } from "@lucide/vue";
import { computed, defineAsyncComponent, ref } from "vue";
import { type CompetitionFragment, FixturesDocument } from "#graphql";
import { useViewer } from "@/account/viewer";
import { usePages } from "@/api/queries";
import PagedList from "@/ui/PagedList.vue";
import SelectField from "@/ui/SelectField.vue";
import { rememberForBack } from "@/visit";
import FixtureRow from "./FixtureRow.vue";
import WeekPicker, { type Period } from "./WeekPicker.vue";

const FixtureSheet = defineAsyncComponent(() => import("@/desk/seasons/FixtureSheet.vue"));
/** A schedule with more teams times rounds than this opens at the present week, and not at its start. */
const SHORT_SCHEDULE = 24;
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
const managedId = ref<string>();
const fixtures = usePages(
  FixturesDocument,
  () => ({
    id: competition.id,
    teamId: teamId.value,
    hasResult: hasResult.value,
    round: typeof period.value === "number" ? period.value : undefined,
    isPlayoff: period.value === "all" ? undefined : period.value === "playoffs",
  }),
  (data) => data.competition?.fixtures,
);
const teams = computed(() => [
  { value: undefined, label: "All" },
  ...competition.teams.map(({ id, name }) => ({ value: id, label: name })),
]);
const managed = computed(() => fixtures.items.find(({ id }) => id === managedId.value));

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
    <PagedList v-slot="{ item }" :of="fixtures" empty="No game matches these filters.">
      <div class="flex items-center">
        <FixtureRow :fixture="item" :competition />
        <button
          v-if="viewer.isCommissionerOf(competition.league.id) && competition.status !== 'CANCELLED'"
          class="button plain"
          :aria-label="`Manage ${item.awayTeam.name} at ${item.homeTeam.name}`"
          @click="managedId = item.id"
        >
          <Gavel class="size-5" />
        </button>
      </div>
    </PagedList>
    <FixtureSheet v-if="managed" :fixture="managed" @close="managedId = undefined" />
  </section>
</template>
