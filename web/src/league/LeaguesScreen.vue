<script setup lang="ts">
// Lists every league on the server, the viewer's own first, and offers to found another.
import { computed } from "vue";
import type { LeagueFragment } from "#graphql";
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

/** The leagues that matter most to the viewer have the lowest rank. */
function rank({ id, admission }: LeagueFragment): number {
  if (viewer.isInvitedTo(id)) return 0;
  if (viewer.teamIn(id)) return 1;
  if (viewer.isCommissionerOf(id)) return 2;
  return admission === "OPEN" ? 3 : 4;
}

const leagues = computed(() => site.leagues.toSorted((one, other) => rank(one) - rank(other)));
</script>

<template>
  <SectionTabs section="league" />
  <div
    v-if="site.mayFoundLeague"
    class="flex flex-col gap-3 rounded-xl bg-brand p-4 text-white sm:flex-row sm:items-center"
  >
    <p class="flex-1">Draft against computer clubs, replay a real season, or bring your own league and its friends.</p>
    <RouterLink to="/found" class="button accent">Found a league</RouterLink>
  </div>
  <LoadState :of="site.load">
    <ul class="grid grid-cols-1 items-start gap-4 md:grid-cols-2">
      <LeaguePanel v-for="league in leagues" :key="league.id" :league />
    </ul>
  </LoadState>
  <RouterLink v-if="viewer.user?.isAdmin" to="/leagues/new" class="button sm:self-start"
    >Create a league from a file</RouterLink
  >
</template>
