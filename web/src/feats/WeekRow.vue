<script setup lang="ts">
// Shows the feat of each day of a week.
import type { FeatWeekFragment } from "#graphql";
import { FEATS } from "./names";

const DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

defineProps<{ week: FeatWeekFragment; today?: string }>();
</script>

<template>
  <ol class="grid grid-cols-7 gap-1">
    <li
      v-for="({ date, feat }, index) in week.days"
      :key="date"
      :aria-current="date === today ? 'date' : undefined"
      class="flex h-14 flex-col items-center gap-1 rounded-lg border border-line pt-1 text-xs font-semibold aria-[current]:border-2 aria-[current]:border-brand-ink"
      :class="feat ? 'bg-accent' : 'bg-subtle'"
    >
      {{ DAYS[index] }}
      <component :is="FEATS[feat].icon" v-if="feat" class="size-5" />
      <span class="sr-only">{{ feat ? FEATS[feat].name : "No feat" }}</span>
    </li>
  </ol>
</template>
