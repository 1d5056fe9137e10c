<script setup lang="ts">
// Lists the plays that moved the win probability the most, each as a link into the replay.
import { CirclePlay } from "@lucide/vue";
import type { GameReviewFragment } from "#graphql";
import { useGameView } from "../view";
import { useReplayLink } from "./replay-link";
import { halfInning, points } from "./words";

defineProps<{ review: GameReviewFragment }>();
const view = useGameView();
const replayLink = useReplayLink();

const helpedBy = (change: number): string => (change > 0 ? view.game.home : view.game.away).name;
</script>

<template>
  <ol v-if="review.turningPoints.length" aria-label="Turning points" class="-mx-2 -mb-2">
    <li v-for="({ play, change }, index) in review.turningPoints" :key="play.sequence" class="border-t border-line">
      <RouterLink :to="replayLink(play.sequence)" class="row min-h-12 px-2 py-1.5">
        <span class="grid size-5 shrink-0 place-items-center rounded-full bg-plate text-xs font-bold text-white">{{
          index + 1
        }}</span>
        <span class="min-w-0 flex-1 text-sm wrap-anywhere">
          {{ play.commentary }}
          <span class="block text-xs text-muted">
            {{ halfInning(play) }} · {{ play.after.score.away }}–{{ play.after.score.home }} · for
            {{ helpedBy(change) }}
          </span>
        </span>
        <span class="font-display text-xl tabular-nums">+{{ points(Math.abs(change)) }}</span>
        <CirclePlay class="size-5 shrink-0 text-brand-ink" />
      </RouterLink>
    </li>
  </ol>
</template>
