<script setup lang="ts">
// Names a franchise team, and offers what the viewer can do with its roster.
import { computed } from "vue";
import type { RosterFragment } from "#graphql";
import { useViewer } from "@/account/viewer";
import PointsMeter from "@/decks/PointsMeter.vue";
import TeamBadge from "@/franchise/TeamBadge.vue";
import { useSite } from "@/league/store";
import { useNavigation } from "@/shell/navigation";

const { team } = defineProps<{ team: RosterFragment }>();
const viewer = useViewer();
const { inLeague } = useNavigation();
const deckRules = useSite().leagueById(team.league.id)?.deckRules;
const franchise = computed(() => team.league.franchise);
const ownTeam = computed(() => viewer.teamIn(team.league.id));

const summary = computed(() => {
  const managers = team.managers.map(({ username }) => username).join(" and ");
  const parts = [team.division?.name, managers && `GM ${managers}`, team.isAutopilot && "run by the computer"];
  return parts.filter(Boolean).join(" · ");
});
const activeCount = computed(() => team.roster?.players.filter(({ status }) => status === "ACTIVE").length);
</script>

<template>
  <div class="flex flex-wrap items-center gap-x-8 gap-y-3">
    <div class="flex min-w-0 grow items-center gap-3">
      <TeamBadge :team />
      <div class="min-w-0">
        <h1 class="title">{{ team.name }}</h1>
        <p class="note">{{ summary }}</p>
      </div>
    </div>
    <PointsMeter
      v-if="deckRules && team.roster?.deck"
      :rules="deckRules"
      :points="team.roster.deck.points"
      :cards="activeCount"
      class="w-full md:w-72"
    />
    <div class="flex gap-2 max-md:w-full max-md:*:flex-1">
      <RouterLink v-if="franchise?.phase === 'DRAFT'" :to="inLeague('/drafts')" class="button"
        >Go to the draft</RouterLink
      >
      <template v-else-if="viewer.manages(team.id)">
        <RouterLink :to="`/rosters/${team.id}/edit`" class="button primary">Set the roster</RouterLink>
        <RouterLink v-if="franchise?.keepers" :to="`/rosters/${team.id}/keepers`" class="button">Keepers</RouterLink>
      </template>
      <RouterLink
        v-if="ownTeam && !viewer.manages(team.id) && franchise?.areTradesOpen"
        :to="{ path: '/trades/new', query: { with: team.id } }"
        class="button primary"
        @click="viewer.pickedTeamId = ownTeam.id"
        >Propose a trade</RouterLink
      >
    </div>
  </div>
</template>
