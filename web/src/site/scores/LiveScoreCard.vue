<script setup lang="ts">
// Shows the score, inning and outs of a game in play. Its slots have more of the situation.
import { computed } from "vue";
import type { LiveScoreFragment } from "#graphql";
import { countOf, ordinal } from "@/format";
import ScoreLine from "./ScoreLine.vue";

/** From this tension on, twice as much as usual hangs on a turn at bat. */
const TENSE = 2;

const { game } = defineProps<{ game: LiveScoreFragment }>();
const isInPlay = computed(() => game.status === "ACTIVE" && !game.isPaused);

const state = computed(() => {
  if (game.status === "COMPLETED") return "Final";
  if (game.status !== "ACTIVE") return "Called off";
  if (game.isPaused) return "Paused";
  return `${game.half === "TOP" ? "Top" : "Bottom"} ${ordinal(game.inning)}`;
});
</script>

<template>
  <RouterLink :to="`/games/${game.id}`" class="panel flex h-full flex-col gap-1 px-3 py-2 hover:border-edge">
    <span class="flex h-6 items-center gap-1.5 text-xs whitespace-nowrap">
      <span v-if="isInPlay" class="size-2 shrink-0 animate-pulse rounded-full bg-bad-fill" />
      <b>{{ state }}</b>
      <span v-if="isInPlay" class="text-muted">{{ countOf(game.outs, "out") }}</span>
      <span v-if="game.noHitter" class="tag ml-auto bg-accent">No-hitter</span>
      <span v-else-if="game.tension >= TENSE" class="tag ml-auto bg-bad-wash">Tense</span>
    </span>
    <span class="flex items-center gap-4">
      <span class="min-w-0 flex-1">
        <ScoreLine :side="game.away" :runs="game.score.away" />
        <ScoreLine :side="game.home" :runs="game.score.home" />
      </span>
      <slot name="beside" />
    </span>
    <slot />
  </RouterLink>
</template>
