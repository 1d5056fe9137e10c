<script setup lang="ts">
import { useRoute } from "vue-router";
import { useSite } from "@/league/store";
import { nextPage } from "@/router";
import { leaveForDiscord } from "./discord";

defineProps<{ league: string }>();
const [url, route] = [useSite().server?.discordSignInUrl, useRoute()];
</script>

<template>
  <template v-if="url">
    <button
      class="button border-transparent bg-[#4752c4] text-white"
      @click="leaveForDiscord(url, { to: 'sign in', next: nextPage(route), league })"
    >
      Continue with Discord
    </button>
    <p class="note text-center">or</p>
  </template>
</template>
