<script setup lang="ts">
// Shows a league's link and its teams, and invites users to it.
import { ref } from "vue";
import { useRouter } from "vue-router";
import { InviteToLeagueDocument, type LeagueFragment } from "#graphql";
import { joinPage } from "@/account/entry";
import { useAction } from "@/api/action";
import { useToasts } from "@/shell/toasts";
import TeamPicker from "@/teams/TeamPicker.vue";
import UsernameField from "@/teams/UsernameField.vue";
import ActionForm from "@/ui/ActionForm.vue";
import CheckField from "@/ui/CheckField.vue";
import ShareLink from "@/ui/ShareLink.vue";

const { league } = defineProps<{ league: LeagueFragment }>();
const router = useRouter();
const toasts = useToasts();
const action = useAction();
const username = ref("");
const withdraw = ref(false);
const joinUrl = location.origin + joinPage(league.slug);

async function invite(): Promise<void> {
  const input = { leagueId: league.id, username: username.value.trim(), withdraw: withdraw.value };
  if (!(await action.run(InviteToLeagueDocument, { input }))) return;
  toasts.show(`${input.username} is ${input.withdraw ? "no longer " : ""}invited.`);
  username.value = "";
  withdraw.value = false;
}
</script>

<template>
  <div class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:gap-8">
    <div class="flex flex-col gap-4">
      <section class="panel flex flex-col gap-2">
        <h2 class="heading">The league's link</h2>
        <ShareLink label="Link for new members" :url="joinUrl" />
        <p class="note">
          Whoever registers by it comes to this league, and gets no team in another.
          <template v-if="league.admission !== 'OPEN'">They can join once you invite them.</template>
        </p>
      </section>
      <ActionForm :action :button="withdraw ? 'Withdraw the invitation' : 'Invite'" class="panel" @submit="invite">
        <h2 class="heading">Invite a user</h2>
        <UsernameField
          v-model="username"
          label="Username"
          name="username"
          required
          :hint="
            league.admission === 'OPEN'
              ? 'Anyone can join this league, so an invitation only lets them know about it.'
              : 'They need an account first.'
          "
        />
        <CheckField v-model="withdraw">Take an unused invitation back</CheckField>
      </ActionForm>
    </div>
    <section class="flex flex-col gap-2">
      <h2 class="heading">Teams</h2>
      <p class="note">
        Open one to rename, merge or remove it, replace its GMs, move its cards, or give it coins or packs.
      </p>
      <TeamPicker :among="league" @pick="router.push(`/teams/${$event.id}`)" />
    </section>
  </div>
</template>
