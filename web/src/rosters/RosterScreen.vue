<script setup lang="ts">
// Shows a franchise team's players and picks to anyone, and its lineups to its GM.
import { computed, ref } from "vue";
import { useViewer } from "@/account/viewer";
import AutopilotSwitch from "@/franchise/AutopilotSwitch.vue";
import { usePageSubject } from "@/league/subject";
import LoadState from "@/ui/LoadState.vue";
import ProblemList from "@/ui/ProblemList.vue";
import SectionTabs from "@/ui/SectionTabs.vue";
import HeldPicks from "./HeldPicks.vue";
import { rosterGroups } from "./groups";
import PlayerGroup from "./PlayerGroup.vue";
import { useRoster } from "./roster";
import RosterHeader from "./RosterHeader.vue";
import RosterPlayerSheet from "./RosterPlayerSheet.vue";

const { id } = defineProps<{ id: string }>();
const viewer = useViewer();
const roster = useRoster(id);
const shownCardId = ref<string>();
const shown = computed(() => roster.players.find(({ card }) => card.id === shownCardId.value));
const groups = computed(() => roster.team && rosterGroups(roster.team));

usePageSubject(() => ({ leagueId: roster.team?.league.id, teamId: id }));
</script>

<template>
  <h1 v-if="!roster.team?.roster" class="title">Roster</h1>
  <LoadState :of="roster.load" :empty="!roster.team?.roster && 'No franchise league has such a team.'">
    <template v-if="roster.team && groups">
      <SectionTabs section="cards" :under="viewer.manages(id) ? `/rosters/${id}` : '/rosters'" />
      <RosterHeader :team="roster.team" />
      <ProblemList :problems="roster.team.roster?.deck?.errors ?? []" />
      <div class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:gap-x-8 lg:grid-cols-3">
        <div v-for="(column, index) in [groups.hitters, groups.pitchers]" :key="index" class="flex flex-col gap-4">
          <PlayerGroup v-for="group in column" :key="group.title" :group @show="shownCardId = $event" />
        </div>
        <div class="flex flex-col gap-4">
          <PlayerGroup v-for="group in groups.others" :key="group.title" :group @show="shownCardId = $event" />
          <HeldPicks :team="roster.team" />
          <AutopilotSwitch
            v-if="viewer.manages(id) || viewer.isCommissionerOf(roster.team.league.id)"
            :team="roster.team"
          />
          <RouterLink :to="`/teams/${id}`" class="link self-start">The team's stats, games and GMs</RouterLink>
        </div>
      </div>
      <RosterPlayerSheet v-if="shown" :player="shown" :team="roster.team" @close="shownCardId = undefined" />
    </template>
  </LoadState>
</template>
