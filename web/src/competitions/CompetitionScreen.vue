<script setup lang="ts">
// Shows a season or tournament, and follows it live.
import { computed, defineAsyncComponent, ref, shallowRef, watch } from "vue";
import { CompetitionDocument, type CompetitionFragment, CompetitionNewsDocument } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useLoad } from "@/api/queries";
import { useSubscription } from "@/api/socket";
import { ordinal } from "@/format";
import { usePageSubject } from "@/league/subject";
import CoinAmount from "@/ui/CoinAmount.vue";
import LoadState from "@/ui/LoadState.vue";
import SectionTabs from "@/ui/SectionTabs.vue";
import ChampionBanner from "./ChampionBanner.vue";
import { describeLateCorrection } from "./corrections";
import FinalRosters from "./FinalRosters.vue";
import FixtureList from "./FixtureList.vue";
import HonourList from "./HonourList.vue";
import LeaderList from "./LeaderList.vue";
import { stateOf } from "./names";
import { useOddsRefresh } from "./odds";
import PlayoffBracket from "./PlayoffBracket.vue";
import SimulateControls from "./SimulateControls.vue";
import StandingsTable from "./StandingsTable.vue";
import { describeOwnRules, describeTerms } from "./terms";

const CompetitionControls = defineAsyncComponent(() => import("@/desk/seasons/CompetitionControls.vue"));

const { id } = defineProps<{ id: string }>();
const viewer = useViewer();
const load = useLoad(CompetitionDocument, () => ({ id }));
const competition = shallowRef<CompetitionFragment | null>();
watch(
  () => load.data,
  (data) => (competition.value ??= data?.competition),
);
const refreshOdds = useOddsRefresh(loadOdds);
useSubscription(
  CompetitionNewsDocument,
  () => ({ id }),
  (data) => {
    competition.value = data.competitionUpdated;
    if (competition.value.status === "ACTIVE" && competition.value.standings.length) refreshOdds();
  },
);

/** Takes only the odds from the reply, since the subscription may have brought something newer meanwhile. */
async function loadOdds(): Promise<void> {
  await load.reload();
  if (!competition.value) return;
  const odds = new Map(load.data?.competition?.standings.map((line) => [line.team.id, line.odds]));
  const standings = competition.value.standings.map((line) => ({ ...line, odds: odds.get(line.team.id) ?? line.odds }));
  competition.value = { ...competition.value, standings };
}

usePageSubject(() => ({ leagueId: competition.value?.league.id }));

const ownRules = computed(() => (competition.value ? describeOwnRules(competition.value) : []));
const hasOwnTeam = computed(() => !!competition.value?.teams.some((team) => viewer.manages(team.id)));
const isCommissioner = computed(() => !!competition.value && viewer.isCommissionerOf(competition.value.league.id));
const isSimulatorOpen = ref(false);
</script>

<template>
  <SectionTabs section="league" under="/competitions" />
  <h1 v-if="!competition" class="title">Season</h1>
  <LoadState :of="load" :empty="!competition && 'There is no such season or tournament.'">
    <template v-if="competition">
      <div>
        <div class="flex items-center gap-3">
          <h1 class="title min-w-0">{{ competition.name }}</h1>
          <span class="tag" :class="stateOf(competition).tagClass ?? 'bg-line'">{{ stateOf(competition).text }}</span>
        </div>
        <p class="note mt-1">{{ describeTerms(competition) }}</p>
        <p v-if="ownRules.length" class="mt-1 text-sm"><b>Its own rules:</b> {{ ownRules.join(", ") }}.</p>
      </div>
      <ChampionBanner v-if="competition.champion" :team="competition.champion" />
      <p v-if="competition.correctionsTooLateFor.length" role="note" class="panel text-sm">
        A result was corrected {{ describeLateCorrection(competition.correctionsTooLateFor) }}. The standings count the
        corrected result.
      </p>
      <CompetitionControls v-if="isCommissioner" :competition />
      <details
        v-if="competition.status === 'ACTIVE' && (hasOwnTeam || isCommissioner)"
        class="panel py-0"
        @toggle="isSimulatorOpen = ($event.target as HTMLDetailsElement).open"
      >
        <summary class="py-3 font-semibold">Simulate games</summary>
        <div v-if="isSimulatorOpen" class="flex max-w-lg flex-col gap-3 pb-4">
          <SimulateControls :competition :has-next-game="hasOwnTeam" />
        </div>
      </details>
      <PlayoffBracket v-if="competition.bracket.length" :competition />
      <div class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:gap-x-8">
        <div v-if="competition.standings.length" class="flex flex-col gap-4">
          <HonourList v-if="competition.honours.length" title="Awards" :honours="competition.honours" />
          <StandingsTable :competition />
        </div>
        <div :class="competition.standings.length ? 'flex flex-col gap-4' : 'contents'">
          <FixtureList :competition />
          <LeaderList :competition />
          <section v-if="competition.prizes.length" class="flex flex-col gap-2">
            <h2 class="heading">Prizes</h2>
            <ol class="rows">
              <li v-for="(coins, index) in competition.prizes" :key="index" class="row min-h-11 justify-between">
                {{ ordinal(index + 1) }} <CoinAmount :coins />
              </li>
            </ol>
          </section>
        </div>
      </div>
      <FinalRosters v-if="competition.kind === 'SEASON' && competition.champion" :competition />
    </template>
  </LoadState>
</template>
