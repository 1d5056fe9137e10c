<script setup lang="ts">
// Shows what a team did in one season, or over all time.
import type { TeamSummaryFragment } from "#graphql";
import HeadToHead from "./HeadToHead.vue";
import TeamLines from "./TeamLines.vue";
import TeamSchedule from "./TeamSchedule.vue";
import TeamSplits from "./TeamSplits.vue";

defineProps<{ summary: TeamSummaryFragment; teamId: string; slug: string }>();
</script>

<template>
  <TeamSchedule
    v-if="summary.competition && summary.fixtures.length"
    :fixtures="summary.fixtures"
    :competition-id="summary.competition.id"
    :team-id
  />
  <TeamLines :summary :team-id :slug />
  <HeadToHead v-if="summary.headToHead.length" :meetings="summary.headToHead" />
  <TeamSplits v-if="summary.stats.games" :splits="summary.splits" />
</template>
