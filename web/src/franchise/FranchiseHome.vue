<script setup lang="ts">
// Shows a franchise's GM how far the year has got, and what to do next.
import { computed, watch } from "vue";
import { useTeam, useViewer } from "@/account/viewer";
import { markStale } from "@/api/client";
import { poll } from "@/api/queries";
import ChampionBanner from "@/competitions/ChampionBanner.vue";
import DivisionTable from "@/competitions/DivisionTable.vue";
import HonourList from "@/competitions/HonourList.vue";
import PlayoffBracket from "@/competitions/PlayoffBracket.vue";
import { divisionsOf } from "@/competitions/standings";
import ThisWeek from "@/feats/ThisWeek.vue";
import { useLeague } from "@/league/store";
import LatestMoves from "@/moves/LatestMoves.vue";
import { useRoster } from "@/rosters/roster";
import LoadState from "@/ui/LoadState.vue";
import AutopilotSwitch from "./AutopilotSwitch.vue";
import DraftStep from "./DraftStep.vue";
import FriendlyGames from "./FriendlyGames.vue";
import { useFranchiseYear } from "./league";
import OffseasonStep from "./OffseasonStep.vue";
import PreseasonStep from "./PreseasonStep.vue";
import { useTeamSeason } from "./season";
import SeasonStep from "./SeasonStep.vue";
import TeamBadge from "./TeamBadge.vue";
import TeamGames from "./TeamGames.vue";
import YearProgress from "./YearProgress.vue";

const teamId = useTeam().id;
const league = useLeague();
const viewer = useViewer();
const year = useFranchiseYear(league.slug);
const roster = useRoster(teamId);
const season = useTeamSeason(teamId, () => year.franchise?.season?.id);
const isCommissioner = computed(() => viewer.isCommissionerOf(league.id));
const isAutopilot = computed(() => !!roster.team?.isAutopilot);
const phase = computed(() => year.franchise?.phase);

const ownDivision = computed(() => {
  const standings = season.competition?.standings ?? [];
  const division = standings.find(({ team }) => team.id === teamId)?.division?.name;
  const [name, lines] = divisionsOf(standings).find(([other]) => other === division) ?? ["Standings", standings];
  return { name, lines };
});

// Only a season announces its changes to the whole league.
poll(year.load, 5, () => phase.value !== "SEASON");
watch(phase, (_now, before) => {
  if (before) markStale(["Roster", "Transactions"]);
});
</script>

<template>
  <div class="flex items-center gap-3">
    <TeamBadge v-if="roster.team" :team="roster.team" />
    <h1 class="title min-w-0 flex-1">{{ viewer.team?.name }}</h1>
    <span v-if="year.franchise" class="tag bg-line">Year {{ year.franchise.year }}</span>
  </div>
  <LoadState :of="year.load">
    <div
      v-if="year.franchise"
      class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:grid-rows-[auto_1fr] md:gap-x-8"
    >
      <div class="flex flex-col gap-4">
        <YearProgress :phase="year.franchise.phase" />
        <ChampionBanner v-if="year.franchise.season?.champion" :team="year.franchise.season.champion" />
        <DraftStep v-if="phase === 'DRAFT' && year.draft" :draft="year.draft" :team-id :is-commissioner />
        <PreseasonStep
          v-else-if="phase === 'PRESEASON'"
          :league-id="league.id"
          :team-id
          :is-commissioner
          :is-autopilot
        />
        <LoadState v-else-if="phase === 'SEASON'" :of="season.load">
          <SeasonStep
            v-if="season.competition"
            :season="season.competition"
            :next="season.next"
            :team-id
            :is-autopilot
          />
        </LoadState>
        <LoadState v-else :of="roster.load">
          <OffseasonStep v-if="roster.team" :league :franchise="year.franchise" :team="roster.team" :is-commissioner />
        </LoadState>
        <AutopilotSwitch v-if="roster.team" :team="roster.team" />
      </div>
      <div class="flex flex-col gap-4 md:row-span-2">
        <template v-if="season.competition">
          <HonourList v-if="season.competition.honours.length" title="Awards" :honours="season.competition.honours" />
          <PlayoffBracket v-else-if="season.competition.bracket.length" :competition="season.competition" is-narrow />
          <DivisionTable :title="ownDivision.name" :lines="ownDivision.lines" :season="season.competition" />
          <RouterLink :to="`/competitions/${season.competition.id}`" class="link -my-3 self-start"
            >All standings, games and leaders</RouterLink
          >
        </template>
        <TeamGames :slug="league.slug" :team-id :next-game-id="season.next?.game?.id" />
        <LatestMoves :slug="league.slug" />
      </div>
      <div class="flex flex-col gap-4">
        <FriendlyGames v-if="roster.team?.roster?.deck" :deck-id="roster.team.roster.deck.id" />
        <ThisWeek v-if="league.handPay.length"><RouterLink to="/feats" class="link">Feats</RouterLink></ThisWeek>
        <div class="flex flex-wrap gap-x-5">
          <RouterLink to="/history" class="link">All your games</RouterLink>
          <RouterLink to="/orders" class="link">Standing orders</RouterLink>
          <RouterLink :to="`/teams/${teamId}`" class="link">Team settings</RouterLink>
        </div>
      </div>
    </div>
  </LoadState>
</template>
