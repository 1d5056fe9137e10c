<script setup lang="ts">
// Shows a team, with its managers and games, and what the viewer can do with it.
import { computed, defineAsyncComponent, ref } from "vue";
import { TeamDocument, TeamGamesDocument } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useLoad, usePages } from "@/api/queries";
import { useMarkReadWhileShown } from "@/inbox/read";
import { useSite } from "@/league/store";
import { usePageSubject } from "@/league/subject";
import ChallengeSheet from "@/play/ChallengeSheet.vue";
import GameList from "@/play/GameList.vue";
import LoadState from "@/ui/LoadState.vue";
import AppointmentList from "./AppointmentList.vue";
import InvitationList from "./InvitationList.vue";
import ManagerList from "./ManagerList.vue";
import TeamCrest from "./TeamCrest.vue";
import TeamLookSheet from "./TeamLookSheet.vue";
import TeamOrders from "./TeamOrders.vue";

const TeamControls = defineAsyncComponent(() => import("@/desk/teams/TeamControls.vue"));

const { id } = defineProps<{ id: string }>();
const viewer = useViewer();
const site = useSite();
const isChallenging = ref(false);
const isEditing = ref(false);
const load = useLoad(TeamDocument, () => ({ id }));
const games = usePages(
  TeamGamesDocument,
  () => ({ teamId: id }),
  (data) => data.team?.games,
);
const team = computed(() => load.data?.team);
const league = computed(() => site.leagueById(team.value?.league.id));
const isFranchise = computed(() => team.value?.league.kind === "FRANCHISE");
const isCommissioner = computed(() => !!team.value && viewer.isCommissionerOf(team.value.league.id));
const mayEdit = computed(() => !team.value?.isRemoved && (viewer.manages(id) || isCommissioner.value));
const ownTeam = usePageSubject(() => ({ leagueId: team.value?.league.id, teamId: id }));
useMarkReadWhileShown(id);
</script>

<template>
  <LoadState :of="load" :empty="!team && 'There is no such team.'">
    <template v-if="team">
      <div class="flex flex-wrap items-center gap-3">
        <TeamCrest :team />
        <div class="min-w-0 grow basis-48">
          <h1 class="title">{{ team.name }}</h1>
          <p class="note mt-1">
            {{ team.league.name }} · <template v-if="team.division">{{ team.division.name }} · </template>rated
            {{ team.rating }}
          </p>
          <p v-if="!team.isRemoved && team.distinctName !== team.name" class="note">
            Another team in this league has the same name, so lists show this one as {{ team.distinctName }}.
          </p>
        </div>
        <button v-if="mayEdit" class="button max-sm:w-full" @click="isEditing = true">Edit the team</button>
      </div>
      <div v-if="team.mergedInto" class="panel flex flex-col items-start gap-2">
        <p>A commissioner merged this team into another, which has all that it had.</p>
        <RouterLink :to="`/teams/${team.mergedInto.id}`" class="button"
          >Go to {{ team.mergedInto.distinctName }}</RouterLink
        >
      </div>
      <p v-else-if="team.isRemoved" class="panel">A commissioner removed this team from the league.</p>
      <div v-else class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:gap-8">
        <div class="flex flex-col gap-4">
          <InvitationList v-if="viewer.user" :only="id" />
          <AppointmentList v-if="viewer.user" :only="id" />
          <RouterLink v-if="isFranchise" :to="`/rosters/${id}`" class="button primary">Roster</RouterLink>
          <p v-if="team.isClosed" class="panel note">
            This team is closed, because its manager deleted their account. It takes no challenges or offers.
          </p>
          <!-- Challenges and offers come from the active team, which must be the one that the header shows. -->
          <button
            v-else-if="ownTeam && ownTeam.id !== viewer.team?.id"
            class="button"
            @click="viewer.pickedTeamId = ownTeam.id"
          >
            Switch to {{ ownTeam.name }}{{ ownTeam.id === id ? "" : " to challenge or trade" }}
          </button>
          <div v-else-if="ownTeam?.id === id" class="flex gap-2 *:flex-1">
            <template v-if="!isFranchise">
              <RouterLink to="/cards" class="button">Collection</RouterLink>
              <RouterLink to="/packs" class="button">Packs</RouterLink>
            </template>
            <RouterLink to="/ledger" class="button">Ledger</RouterLink>
          </div>
          <div v-else-if="ownTeam" class="flex gap-2 *:flex-1">
            <button
              v-if="!team.isAutopilot"
              class="button"
              :class="{ primary: !isFranchise }"
              @click="isChallenging = true"
            >
              Challenge
            </button>
            <RouterLink :to="{ path: '/trades/new', query: { with: id } }" class="button">Propose a trade</RouterLink>
          </div>
          <section v-if="viewer.manages(id)" class="panel flex flex-col gap-3">
            <h2 class="heading">Standing orders</h2>
            <TeamOrders :team-id="id" />
          </section>
          <ManagerList :team />
          <TeamControls v-if="isCommissioner" :team />
        </div>
        <GameList :of="games" title="Games" empty="No games yet." />
      </div>
      <TeamLookSheet v-if="isEditing && league" :team :league @close="isEditing = false" />
      <ChallengeSheet v-if="isChallenging" :against="{ id, name: team.distinctName }" @close="isChallenging = false" />
    </template>
  </LoadState>
</template>
