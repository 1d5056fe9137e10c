<script setup lang="ts">
// Lists the men who added the most to their side's chance.
import { computed } from "vue";
import type { GameReviewFragment } from "#graphql";
import PlayerLink from "../PlayerLink.vue";
import { sideKey } from "../record";
import { useGameView } from "../view";
import { points } from "./words";

const SHOWN = 5;

const { review } = defineProps<{ review: GameReviewFragment }>();
const view = useGameView();
const players = computed(() => review.players.filter((man) => man.winProbabilityAdded > 0).slice(0, SHOWN));
</script>

<template>
  <section v-if="players.length" aria-label="Top players" class="panel p-3 pb-1 roomy:p-4 roomy:pb-2">
    <div class="mb-1 flex flex-wrap items-baseline justify-between gap-x-3">
      <h2 class="heading">Top players</h2>
      <p class="text-xs text-muted">Points of win probability added, beyond an average player</p>
    </div>
    <ol>
      <li
        v-for="({ player, isPitching, winProbabilityAdded }, index) in players"
        :key="index"
        class="flex items-center gap-3 border-t border-line text-sm"
      >
        <PlayerLink :player class="max-w-3/5 shrink-0"
          ><span class="truncate">{{ player.name }}</span></PlayerLink
        >
        <span class="min-w-0 flex-1 truncate text-xs text-muted"
          >{{ isPitching ? "Pitching" : "Batting" }} · {{ view.game[sideKey(player.side)].name }}</span
        >
        <span class="font-display text-xl tabular-nums">+{{ points(winProbabilityAdded) }}</span>
      </li>
    </ol>
  </section>
</template>
