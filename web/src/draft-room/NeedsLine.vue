<script setup lang="ts">
// Says what a team has left to spend in a draft, and which places it must still fill.
import { computed } from "vue";
import type { DraftRoomFragment } from "#graphql";
import { countOf } from "@/format";
import { groupBy } from "@/lists";
import { shortNeed } from "./needs";

const { standing } = defineProps<{ standing: DraftRoomFragment["teams"][number] }>();

const means = computed(() => {
  const { pointsLeft, picksLeft, budgetLeft } = standing;
  const parts = [];
  if (typeof pointsLeft === "number") parts.push(`${countOf(pointsLeft, "point")} left`);
  if (typeof budgetLeft === "number") parts.push(`${budgetLeft} to spend`, `room for ${picksLeft}`);
  else parts.push(`${countOf(picksLeft, "pick")} left`);
  return parts.join(" · ");
});
const needs = computed(() =>
  [...groupBy(standing.needs, shortNeed)].map(([need, { length }]) => (length > 1 ? `${need}\u00a0×${length}` : need)),
);
</script>

<template>
  <div class="text-sm">
    <p class="font-semibold tabular-nums">{{ means }}</p>
    <p class="text-muted">{{ needs.length ? `Needs ${needs.join(", ")}` : "Every place is filled." }}</p>
  </div>
</template>
