<script setup lang="ts">
// Shows the ways into a league, and who runs it.
import { type LeagueFragment, LeaguePeopleDocument } from "#graphql";
import { useLoad } from "@/api/queries";
import LoadState from "@/ui/LoadState.vue";
import CommissionerList from "./CommissionerList.vue";
import InvitedUsers from "./InvitedUsers.vue";
import LeagueLink from "./LeagueLink.vue";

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
      <CommissionerList :league :commissioners="load.data.league.commissioners" />
    </div>
  </LoadState>
</template>
