<script setup lang="ts">
// Loads a team for a screen that only its GM can use, and only after the draft. Its slot gets the team.
import { computed } from "vue";
import { useViewer } from "@/account/viewer";
import { usePageSubject } from "@/league/subject";
import LoadState from "@/ui/LoadState.vue";
import { useRoster } from "./roster";

const { teamId } = defineProps<{ teamId: string }>();
const viewer = useViewer();
const roster = useRoster(teamId);
usePageSubject(() => ({ leagueId: roster.team?.league.id, teamId }));

const obstacle = computed(() => {
  if (!roster.franchise) return "No franchise league has such a team.";
  if (!viewer.manages(teamId)) return "Only the team's GM can do this.";
  return roster.franchise.phase === "DRAFT" && "This must wait until the draft is over.";
});
</script>

<template>
  <LoadState :of="roster.load" :empty="obstacle">
    <template #empty>
      <RouterLink v-if="roster.franchise" :to="`/rosters/${teamId}`" class="button">See the roster</RouterLink>
    </template>
    <slot v-if="roster.team" :team="roster.team" />
  </LoadState>
</template>
