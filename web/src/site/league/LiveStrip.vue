<script setup lang="ts">
// Shows the games in play in one row, which scrolls if they are many.
import type { LiveScoreFragment } from "#graphql";
import LiveScoreCard from "../scores/LiveScoreCard.vue";

defineProps<{ games: LiveScoreFragment[] }>();
</script>

<template>
  <section aria-label="Scoreboard" class="min-w-0">
    <h2 class="sr-only">Scoreboard</h2>
    <ul v-if="games.length" class="relative -mx-3 -my-1 flex gap-2 overflow-x-auto px-3 py-1">
      <li v-for="game in games" :key="game.id" class="w-64 max-w-80 shrink-0 grow"><LiveScoreCard :game /></li>
    </ul>
    <p v-else class="note flex items-center gap-2">
      <span class="size-2 shrink-0 rounded-full bg-neutral-mark" />No game is in play. Scores appear here as games
      start.
    </p>
  </section>
</template>
