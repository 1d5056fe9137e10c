<script setup lang="ts">
// Invites users to a league by name, and lists the invitations that are out.
import { ref } from "vue";
import { InviteToLeagueDocument, InvitedUsersDocument, type LeagueFragment } from "#graphql";
import { useAction } from "@/api/action";
import { poll, usePages } from "@/api/queries";
import { useToasts } from "@/shell/toasts";
import UsernameField from "@/teams/UsernameField.vue";
import ActionForm from "@/ui/ActionForm.vue";
import PagedList from "@/ui/PagedList.vue";
import ProblemList from "@/ui/ProblemList.vue";

const { league } = defineProps<{ league: LeagueFragment }>();
const toasts = useToasts();
const inviting = useAction();
const withdrawing = useAction();
const typed = ref("");
const invited = usePages(
  InvitedUsersDocument,
  () => ({ league: league.slug }),
  (data) => data.league?.invitedUsers,
);
// Nothing announces that an invitation has been used.
poll(invited, 30);

async function invite(): Promise<void> {
  const username = typed.value.trim();
  if (!(await inviting.run(InviteToLeagueDocument, { input: { leagueId: league.id, username } }))) return;
  toasts.show(`${username} is invited.`);
  typed.value = "";
}

async function withdraw(username: string): Promise<void> {
  const input = { leagueId: league.id, username, withdraw: true };
  if (await withdrawing.run(InviteToLeagueDocument, { input })) toasts.show(`${username} is no longer invited.`);
}
</script>

<template>
  <section aria-label="Invitations" class="panel flex flex-col gap-3">
    <h2 class="heading">Invitations</h2>
    <ActionForm :action="inviting" button="Invite" @submit="invite">
      <UsernameField
        v-model="typed"
        label="Username"
        name="username"
        required
        :hint="
          league.admission === 'OPEN'
            ? 'Anyone can join this league, so an invitation only lets them know about it.'
            : 'They need an account first.'
        "
      />
    </ActionForm>
    <h3 class="text-sm font-semibold">Invited, and not yet joined</h3>
    <PagedList v-slot="{ item }" :of="invited" empty="No invitation is out.">
      <div class="row">
        <b class="flex-1 truncate">{{ item.username }}</b>
        <button class="button" :aria-label="`Withdraw ${item.username}'s invitation`" @click="withdraw(item.username)">
          Withdraw
        </button>
      </div>
    </PagedList>
    <ProblemList :problems="withdrawing.problems" />
  </section>
</template>
