<script setup lang="ts">
// Shows a league, with the viewer's ways to join or leave it.
import { computed, ref } from "vue";
import { type LeagueFragment, LeaveLeagueDocument } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useAction } from "@/api/action";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import ModalSheet from "@/ui/ModalSheet.vue";
import { describeLeague } from "./describe";
import JoinForm from "./joining/JoinForm.vue";
import { openTeam } from "./joining/open-team";
import SyncForm from "./SyncForm.vue";

const { league } = defineProps<{ league: LeagueFragment }>();
const viewer = useViewer();
const leaving = useAction();
const sheet = ref<"join" | "fetch">();
const teams = computed(() => viewer.user?.teams.filter((team) => team.league.id === league.id) ?? []);
const teamNames = computed(() => teams.value.map(({ name }) => name).join(" and "));
const leavingQuestion = computed(() => {
  const comingBack = league.admission === "OPEN" ? "" : " To come back, you need a new invitation.";
  const afterwards =
    league.kind === "FRANCHISE"
      ? "The computer runs it until someone else takes it over."
      : "Cards and coins stay with the team, and its games go on without you.";
  return `You stop managing ${teamNames.value}. ${afterwards}${comingBack}`;
});
const mayJoin = computed(
  () => league.admission === "OPEN" || viewer.isInvitedTo(league.id) || viewer.isCommissionerOf(league.id),
);

async function leave(): Promise<void> {
  await leaving.run(LeaveLeagueDocument, { input: { leagueId: league.id } });
}
</script>

<template>
  <li class="panel flex flex-col gap-3">
    <div>
      <div class="flex items-center gap-2">
        <h2 class="heading min-w-0 flex-1 text-2xl">{{ league.name }}</h2>
        <span v-if="!teams.length && viewer.isInvitedTo(league.id)" class="tag bg-accent">You are invited</span>
      </div>
      <p class="note">{{ describeLeague(league) }}</p>
    </div>
    <p v-if="teams.length">
      You manage <b>{{ teamNames }}</b>.
    </p>
    <p v-else-if="viewer.user && !mayJoin" class="text-sm">
      To be invited, ask its commissioner for the link, or give them your username, <b>{{ viewer.user.username }}</b>.
    </p>
    <p v-if="viewer.user && !teams.length && league.requiresDiscord" class="text-sm">
      To join, your account must be linked to Discord. You can do that in Settings.
    </p>
    <div class="flex flex-wrap gap-2 *:[.button]:grow">
      <RouterLink v-if="!viewer.user" :to="{ path: '/register', query: { league: league.slug } }" class="button primary"
        >Sign up</RouterLink
      >
      <button v-else-if="!teams.length && mayJoin" class="button primary" @click="sheet = 'join'">Join</button>
      <button v-if="viewer.user && league.hasUpstream" class="button" @click="sheet = 'fetch'">Fetch my team</button>
      <RouterLink :to="{ path: '/competitions', query: { league: league.slug } }" class="button">Seasons</RouterLink>
      <RouterLink v-if="viewer.isCommissionerOf(league.id)" :to="`/desk/${league.slug}`" class="button"
        >Desk</RouterLink
      >
      <ConfirmButton
        v-if="teams.length"
        label="Leave"
        :question="leavingQuestion"
        :action="leaving"
        :run="leave"
        is-dangerous
      />
    </div>
    <ModalSheet
      v-if="sheet"
      :title="sheet === 'join' ? `Join ${league.name}` : 'Fetch my team'"
      @close="sheet = undefined"
    >
      <JoinForm v-if="sheet === 'join'" :league />
      <template v-else>
        <p class="note">
          This league keeps its teams in a service of its own, such as its website. That must list your Discord account
          as a GM of the team.
        </p>
        <SyncForm :league-id="league.id" @fetched="openTeam($event.id)" />
      </template>
      <RouterLink v-if="sheet === 'fetch' || league.requiresDiscord" to="/settings" class="link"
        >Link Discord in Settings</RouterLink
      >
    </ModalSheet>
  </li>
</template>
