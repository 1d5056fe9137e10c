<script setup lang="ts">
// Shows a season or tournament, and follows it live.
import { Trophy } from "@lucide/vue";
import { computed, defineAsyncComponent, shallowRef, watch } from "vue";
import { CompetitionDocument, type CompetitionFragment, CompetitionNewsDocument } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useLoad } from "@/api/queries";
import { useSubscription } from "@/api/socket";
import { countOf, enumLabel, formatDayAndTime, ordinal } from "@/format";
import { usePageSubject } from "@/league/subject";
import { MODES } from "@/play/names";
import CoinAmount from "@/ui/CoinAmount.vue";
import LoadState from "@/ui/LoadState.vue";
import { describeLateCorrection } from "./corrections";
import FixtureList from "./FixtureList.vue";
import LeaderList from "./LeaderList.vue";
import { stateOf } from "./names";
import PlayoffBracket from "./PlayoffBracket.vue";
import StandingsTable from "./StandingsTable.vue";

const CompetitionControls = defineAsyncComponent(() => import("@/desk/seasons/CompetitionControls.vue"));

const { id } = defineProps<{ id: string }>();
const viewer = useViewer();
const load = useLoad(CompetitionDocument, () => ({ id }));
const competition = shallowRef<CompetitionFragment | null>();
watch(
  () => load.data,
  (data) => (competition.value ??= data?.competition),
);
useSubscription(
  CompetitionNewsDocument,
  () => ({ id }),
  (data) => (competition.value = data.competitionUpdated),
);

usePageSubject(() => ({ leagueId: competition.value?.league.id }));

const terms = computed(() => {
  if (!competition.value) return "";
  const { league, kind, status, teams, mode, hoursPerGame: hours, startsAt } = competition.value;
  const timePerGame = hours % 24 ? countOf(hours, "hour") : countOf(hours / 24, "day");
  const pace = [MODES[mode].toLowerCase(), `${timePerGame} to play each game`, `from ${formatDayAndTime(startsAt)}`];
  return [league.name, `${enumLabel(kind)} of ${teams.length} teams`, ...(status === "DRAFT" ? [] : pace)].join(" · ");
});
</script>

<template>
  <h1 v-if="!competition" class="title">Season</h1>
  <LoadState :of="load" :empty="!competition && 'There is no such season or tournament.'">
    <template v-if="competition">
      <div>
        <div class="flex items-center gap-3">
          <h1 class="title min-w-0">{{ competition.name }}</h1>
          <span class="tag" :class="stateOf(competition).tagClass ?? 'bg-line'">{{ stateOf(competition).text }}</span>
        </div>
        <p class="note mt-1">{{ terms }}</p>
      </div>
      <p
        v-if="competition.champion"
        role="status"
        aria-label="Champion"
        class="flex items-center gap-3 rounded-xl bg-accent p-4"
      >
        <Trophy class="size-9 shrink-0" /><span class="min-w-0"
          ><span class="block text-sm font-semibold">Champion</span>
          <b class="title">{{ competition.champion.name }}</b></span
        >
      </p>
      <p v-if="competition.correctionsTooLateFor.length" role="note" class="panel text-sm">
        A result was corrected {{ describeLateCorrection(competition.correctionsTooLateFor) }}. The standings count the
        corrected result.
      </p>
      <CompetitionControls v-if="viewer.isCommissionerOf(competition.league.id)" :competition />
      <PlayoffBracket v-if="competition.bracket.length" :bracket="competition.bracket" />
      <div class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:grid-rows-[auto_1fr] md:gap-x-8">
        <StandingsTable v-if="competition.standings.length" :competition />
        <FixtureList :competition class="md:col-start-2 md:row-span-2 md:row-start-1" />
        <div class="flex flex-col gap-4">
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
    </template>
  </LoadState>
</template>
