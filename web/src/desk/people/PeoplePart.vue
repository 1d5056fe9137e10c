<script setup lang="ts">
// Shows the ways into a league, who runs it, and who is muted.
import { type LeagueFragment, LeaguePeopleDocument } from "#graphql";
import { useLoad } from "@/api/queries";
import LoadState from "@/ui/LoadState.vue";
import CommissionerList from "./CommissionerList.vue";
import InvitedUsers from "./InvitedUsers.vue";
import LeagueLink from "./LeagueLink.vue";
import MutedUsers from "./MutedUsers.vue";

const { league } = defineProps<{ league: LeagueFragment }>();
const load = useLoad(LeaguePeopleDocument, () => ({ league: league.slug }));
</script>

<template>
  <LoadState :of="load">
    <div v-if="load.data?.league" class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:gap-8">
      <div class="flex flex-col gap-4">
        <LeagueLink :league :join-url="load.data.league.joinUrl" />
        <InvitedUsers :league />
      </div>
      <div class="flex flex-col gap-4">
        <CommissionerList :league :commissioners="load.data.league.commissioners" />
        <MutedUsers :league />
      </div>
    </div>
  </LoadState>
</template>
