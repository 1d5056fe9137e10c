<script setup lang="ts">
// Shows one game in a list, with its score and its state.
import { computed } from "vue";
import type { Side, SummaryFragment } from "#graphql";
import { ordinal, timeAgo } from "@/format";
import { SIDES, sideKey } from "@/game/record";
import { MODES } from "./names";

const { game } = defineProps<{ game: SummaryFragment }>();

const state = computed(() => {
  const { status, viewerSide, result } = game;
  if (viewerSide && game[sideKey(viewerSide)].isAwaited) {
    return { text: status === "PENDING" ? "Waiting for you" : "Your turn", tagClass: "bg-accent" };
  }
  if (status === "ACTIVE" && game.isPaused) return { text: "Paused" };
  if (status === "ACTIVE") {
    return {
      text: `${game.half === "TOP" ? "Top" : "Bottom"} ${ordinal(game.inning)}`,
      tagClass: "bg-grass text-white",
    };
  }
  if (status === "PENDING") return { text: game.isOpen ? "Open seat" : "In the lobby" };
  if (!result) return { text: game.fixture?.isForfeit ? "Forfeit" : "Called off" };
  if (!viewerSide) return { text: "Final" };
  return result.winner === viewerSide ? { text: "Won", tagClass: "bg-good-fill text-white" } : { text: "Lost" };
});

const details = computed(() => {
  const hasComputerSeat = game.status === "PENDING" && SIDES.some((side) => game[sideKey(side)].team?.isAutopilot);
  const parts = [
    game.endedAt ? timeAgo(game.endedAt) : MODES[game.mode],
    hasComputerSeat && "the computer is ready",
    SIDES.some((side) => game[sideKey(side)].team?.isBot) && "with a bot",
    game.isRanked && "ranked",
    game.isSimulated && "simulated",
    game.result?.corrections && "corrected",
  ];
  return parts.filter(Boolean).join(" · ");
});

function nameOf(side: Side): string {
  const { team, name } = game[sideKey(side)];
  return side === "AWAY" && game.isOpen ? "Anyone" : (team?.distinctName ?? name);
}
</script>

<template>
  <RouterLink :to="`/games/${game.id}`" class="row">
    <span class="min-w-0 flex-1">
      <span
        v-for="side in SIDES"
        :key="side"
        class="flex justify-between gap-2"
        :class="game.result && game.result.winner !== side ? 'text-muted' : 'font-semibold'"
      >
        <span class="truncate">{{ nameOf(side) }}</span>
        <span v-if="game.status === 'ACTIVE' || game.result" class="font-display text-xl leading-6 tabular-nums">{{
          (game.result ?? game).score[sideKey(side)]
        }}</span>
      </span>
    </span>
    <span class="flex w-32 shrink-0 flex-col items-end gap-1 border-l border-line">
      <span class="tag" :class="state.tagClass">{{ state.text }}</span>
      <span class="text-right text-xs text-muted">{{ details }}</span>
    </span>
  </RouterLink>
</template>
