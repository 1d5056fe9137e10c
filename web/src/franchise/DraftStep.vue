<script setup lang="ts">
// Says how the draft stands, and leads to it.
import { computed } from "vue";
import type { FranchiseDraftFragment } from "#graphql";
import { formatDayAndTime } from "@/format";
import NextStep from "./NextStep.vue";

const { draft, teamId } = defineProps<{ draft: FranchiseDraftFragment; teamId: string; isCommissioner: boolean }>();

const title = computed(() => {
  const turn = draft.onTheClock;
  if (!turn) return "The draft is waiting to start";
  if (draft.status === "PAUSED") return "The draft is paused";
  if (turn.nominee) return `${turn.nominee.name} is up for bids`;
  return turn.team.id === teamId ? "You are on the clock" : `On the clock: ${turn.team.name}`;
});
</script>

<template>
  <NextStep :title>
    <p v-if="draft.onTheClock">
      Round {{ draft.onTheClock.round }} of {{ draft.rounds }}, pick {{ draft.onTheClock.number }}.
      <template v-if="draft.onTheClock.deadline">It is due {{ formatDayAndTime(draft.onTheClock.deadline) }}.</template>
    </p>
    <p v-else-if="isCommissioner">Look over the players, and start the draft when everyone is ready.</p>
    <p v-else>The commissioner starts it. Until then, you can queue the players that you want.</p>
    <RouterLink :to="`/drafts/${draft.id}`" class="button primary">Go to the draft</RouterLink>
  </NextStep>
</template>
