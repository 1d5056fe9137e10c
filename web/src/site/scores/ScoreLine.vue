<script setup lang="ts">
// Shows one side of a game, with its runs.
import type { ScoreSideFragment } from "#graphql";
import SmallBadge from "../SmallBadge.vue";

defineProps<{ side: ScoreSideFragment; runs: number | undefined; hasLost?: boolean }>();
</script>

<template>
  <span class="flex items-center gap-2" :class="hasLost ? 'text-muted' : 'font-semibold'">
    <SmallBadge :team="side.team" />
    <span class="min-w-0 flex-1 truncate text-sm">{{ side.team?.name ?? side.name }}</span>
    <span class="font-display text-2xl leading-7 tabular-nums">{{ runs }}</span>
  </span>
</template>
