<script setup lang="ts">
// Lists the users who may not chat at a league's games, and mutes or unmutes one.
import { ref } from "vue";
import { type LeagueFragment, MutedUsersDocument, SetMuteDocument } from "#graphql";
import { useAction } from "@/api/action";
import { usePages } from "@/api/queries";
import { useToasts } from "@/shell/toasts";
import UsernameField from "@/teams/UsernameField.vue";
import PagedList from "@/ui/PagedList.vue";
import ProblemList from "@/ui/ProblemList.vue";
import MuteForm from "./MuteForm.vue";

const { league } = defineProps<{ league: LeagueFragment }>();
const toasts = useToasts();
const action = useAction();
const typed = ref("");
const muted = usePages(
  MutedUsersDocument,
  () => ({ league: league.slug }),
  (data) => data.league?.mutedUsers,
);

async function unmute(username: string): Promise<void> {
  const input = { leagueId: league.id, username, isMuted: false };
  if (await action.run(SetMuteDocument, { input })) toasts.show(`${username} can chat again.`);
}
</script>

<template>
  <section aria-label="Muted in chat" class="panel flex flex-col gap-3">
    <h2 class="heading">Muted in chat</h2>
    <PagedList v-slot="{ item }" :of="muted" empty="Nobody is muted.">
      <div class="row">
        <p class="min-w-0 flex-1 *:block *:truncate">
          <b>{{ item.username }}</b>
          <span v-if="item.displayName !== item.username" class="note">{{ item.displayName }}</span>
        </p>
        <button class="button" :aria-label="`Unmute ${item.username}`" @click="unmute(item.username)">Unmute</button>
      </div>
    </PagedList>
    <ProblemList :problems="action.problems" />
    <MuteForm :league-id="league.id" :username="typed.trim()" @muted="typed = ''">
      <UsernameField v-model="typed" label="User to mute" name="username" required hint="They need not be a member." />
    </MuteForm>
  </section>
</template>
