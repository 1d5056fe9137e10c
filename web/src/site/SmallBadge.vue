<script setup lang="ts">
// Shows a team's badge at the size of a line of text. A side with no team is the computer's.
import { Bot } from "@lucide/vue";
import type { TeamBadgeFragment } from "#graphql";
import TeamBadge from "@/franchise/TeamBadge.vue";

defineProps<{ team: TeamBadgeFragment | null | undefined }>();
</script>

<template>
  <TeamBadge v-if="team" :team class="h-6! w-8! rounded-md! text-[0.8125rem]!" />
  <Bot v-else class="h-6 w-8 shrink-0 rounded-md bg-plate p-1 text-white" />
</template>
