<script setup lang="ts">
// Lists every league on the server.
import { useViewer } from "@/account/viewer";
import { useMarkReadWhileShown } from "@/inbox/read";
import LoadState from "@/ui/LoadState.vue";
import SectionTabs from "@/ui/SectionTabs.vue";
import LeaguePanel from "./LeaguePanel.vue";
import { useSite } from "./store";

const site = useSite();
const viewer = useViewer();
// A league may have been made or closed since the page was loaded.
site.load.reload();
useMarkReadWhileShown("leagues");
</script>

<template>
  <SectionTabs section="league" />
  <LoadState :of="site.load">
    <ul class="grid grid-cols-1 items-start gap-4 md:grid-cols-2">
      <LeaguePanel v-for="league in site.leagues" :key="league.id" :league />
    </ul>
  </LoadState>
  <RouterLink v-if="viewer.user?.isAdmin" to="/leagues/new" class="button sm:self-start">Create a league</RouterLink>
</template>
