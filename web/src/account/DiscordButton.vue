<script setup lang="ts">
// Offers to sign in or register with Discord, if the server is set up for it.
import type { LeagueFragment } from "#graphql";
import { useSite } from "@/league/store";
import { leaveForDiscord } from "./discord";

/** `league`, `teamName` and `withoutTeam` are for a user who turns out to be new. */
const {
  league = undefined,
  next,
  teamName = undefined,
  withoutTeam,
} = defineProps<{ league?: LeagueFragment; next: string; teamName?: string; withoutTeam?: boolean }>();
const url = useSite().server?.discordSignInUrl;

function leave(signInUrl: string): void {
  const getsTeam = league?.kind === "COLLECTING" && league.admission === "OPEN" && !withoutTeam;
  const newcomer = getsTeam ? { league: league.slug, teamName } : { withoutTeam: true };
  leaveForDiscord(signInUrl, { to: "sign in", next, newcomer });
}
</script>

<template>
  <template v-if="url">
    <button class="button border-transparent bg-[#4752c4] text-white" @click="leave(url)">Continue with Discord</button>
    <p class="note text-center">or</p>
  </template>
</template>
