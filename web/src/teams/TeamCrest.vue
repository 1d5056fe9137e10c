<script setup lang="ts">
// Shows a team's badge large, over a stripe of its two colours.
import type { FranchiseTeamFragment } from "#graphql";
import TeamBadge from "@/franchise/TeamBadge.vue";

defineProps<{ team: FranchiseTeamFragment & { accentColor?: string | null } }>();
</script>

<template>
  <div class="flex shrink-0 flex-col gap-1">
    <TeamBadge :team class="size-14! text-2xl!" />
    <div
      v-if="team.primaryColor || team.accentColor"
      class="flex h-2 overflow-hidden rounded-full ring-1 ring-line *:flex-1"
    >
      <span v-if="team.primaryColor" :style="{ backgroundColor: team.primaryColor }" />
      <span v-if="team.accentColor" :style="{ backgroundColor: team.accentColor }" />
    </div>
  </div>
</template>
