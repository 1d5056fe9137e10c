<script setup lang="ts">
import { computed } from "vue";
import { useRoute } from "vue-router";
import type { LeagueFragment } from "#graphql";
import { useSite } from "@/league/store";
import { nextPage } from "@/router";
import { leaveForDiscord } from "./discord";

const { league } = defineProps<{ league: LeagueFragment }>();
/** Naming a league that is by invitation would refuse a new account. */
const slug = computed(() => (league.admission === "OPEN" ? league.slug : undefined));
const [url, route] = [useSite().server?.discordSignInUrl, useRoute()];
</script>

<template>
  <template v-if="url">
    <button
      class="button border-transparent bg-[#4752c4] text-white"
      @click="leaveForDiscord(url, { to: 'sign in', next: nextPage(route), league: slug })"
    >
      Continue with Discord
    </button>
    <p class="note text-center">or</p>
  </template>
</template>
