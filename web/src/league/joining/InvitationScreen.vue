<script setup lang="ts">
// Shows the league that an invitation link leads to. Nobody joins until they say so.
import { computed } from "vue";
import { LeagueByCodeDocument } from "#graphql";
import AccountFirst from "@/account/AccountFirst.vue";
import { useLinkCode } from "@/account/link-code";
import { useViewer } from "@/account/viewer";
import { useLoad } from "@/api/queries";
import EmptyState from "@/ui/EmptyState.vue";
import LoadState from "@/ui/LoadState.vue";
import { describeLeague } from "../describe";
import { usePageSubject } from "../subject";
import JoinForm from "./JoinForm.vue";
import { openTeam } from "./open-team";

const viewer = useViewer();
const code = useLinkCode();
const load = useLoad(LeagueByCodeDocument, () => ({ code: code.value }));
const league = computed(() => load.data?.leagueByCode);
const ownTeam = computed(() => league.value && viewer.teamIn(league.value.id));
const commissioners = computed(() =>
  new Intl.ListFormat("en").format(league.value?.commissioners.map(({ username }) => username) ?? []),
);
usePageSubject(() => ({ leagueId: league.value?.id }));
</script>

<template>
  <div class="mx-auto flex w-full max-w-2xl flex-col gap-4">
    <h1 class="title">{{ league ? `Join ${league.name}` : "Join a league" }}</h1>
    <LoadState :of="load">
      <EmptyState v-if="!league" text="This link does not work, or no longer does. Ask the commissioner for a new one.">
        <RouterLink to="/leagues" class="button">See the leagues</RouterLink>
      </EmptyState>
      <div v-else class="panel flex flex-col gap-3">
        <div>
          <p v-if="commissioners">
            This league is run by <b>{{ commissioners }}</b>.
          </p>
          <p class="note">{{ describeLeague(league) }}</p>
        </div>
        <template v-if="ownTeam">
          <p>
            You manage <b>{{ ownTeam.name }}</b> here.
          </p>
          <button class="button primary" @click="openTeam(ownTeam.id)">Go to my team</button>
        </template>
        <template v-else-if="viewer.user">
          <RouterLink v-if="league.requiresDiscord" to="/settings" class="link">Link Discord in Settings</RouterLink>
          <JoinForm :key="league.id" :league :code />
        </template>
        <template v-else>
          <p>You are invited. With an account, you can choose your team and join.</p>
          <AccountFirst />
        </template>
      </div>
    </LoadState>
  </div>
</template>
