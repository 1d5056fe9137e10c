<script setup lang="ts">
import { useViewer } from "@/account/viewer";
import { useReadOnSight } from "@/inbox/read";
import LoadState from "@/ui/LoadState.vue";
import SectionTabs from "@/ui/SectionTabs.vue";
import LeagueDoor from "./LeagueDoor.vue";
import { useSite } from "./store";

const [site, viewer] = [useSite(), useViewer()];
// A league may have been made or closed since the page was loaded.
site.load.reload();
useReadOnSight("leagues");
</script>

<template>
  <SectionTabs section="league" />
  <LoadState :of="site.load">
    <ul class="grid grid-cols-1 items-start gap-4 md:grid-cols-2">
      <LeagueDoor v-for="league in site.leagues" :key="league.id" :league />
    </ul>
  </LoadState>
  <RouterLink v-if="viewer.user?.isAdmin" to="/leagues/new" class="button sm:self-start">Create a league</RouterLink>
</template>
