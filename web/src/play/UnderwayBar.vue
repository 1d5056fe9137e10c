<script setup lang="ts">
// Leads from any other screen to a live game, or shows that a search is on.
import { computed } from "vue";
import { useRoute } from "vue-router";
import { LeaveQueueDocument, type LiveGameFragment } from "#graphql";
import { useAction } from "@/api/action";
import { useToasts } from "@/shell/toasts";
import { useUnderway } from "./underway";

const route = useRoute();
const underway = useUnderway();
const toasts = useToasts();
const action = useAction();

function describe(game: LiveGameFragment): { text: string; isUrgent: boolean } {
  const own = game.viewerSide === "HOME" ? game.home : game.away;
  const other = game.viewerSide === "HOME" ? game.away : game.home;
  if (game.isPaused) return { text: `Your live game against ${other.name} is paused`, isUrgent: false };
  if (game.status === "ACTIVE") return { text: `Your live game is on, against ${other.name}`, isUrgent: true };
  if (game.isOpen) return { text: "Your live game is waiting for an opponent", isUrgent: false };
  if (!own.hasAccepted) return { text: `You have a live challenge from ${other.name}`, isUrgent: false };
  if (own.isAwaited) return { text: `Press Ready to play live against ${other.name}`, isUrgent: false };
  return { text: `Your live game is waiting for ${other.name}`, isUrgent: false };
}

const games = computed(() =>
  underway.games
    .map((game) => ({ to: `/games/${game.id}`, ...describe(game) }))
    .filter(({ to }) => to !== route.path)
    .toSorted((a, b) => Number(b.isUrgent) - Number(a.isUrgent)),
);
const game = computed(() => games.value[0]);
const ticket = computed(() => underway.tickets[0]);
const others = computed(() => games.value.length + underway.tickets.length - 1);

async function stopLooking(ticketId: string): Promise<void> {
  await action.run(LeaveQueueDocument, { ticketId });
  for (const { message } of action.problems) toasts.show(message);
}
</script>

<template>
  <aside
    v-if="game || ticket"
    aria-label="Live games and searches"
    class="underway-bar sticky top-0 z-20"
    :class="game?.isUrgent ? 'bg-bad-fill text-white' : 'bg-accent text-ink'"
  >
    <div class="mx-auto flex h-11 max-w-6xl items-center gap-1 pr-1 pl-3 text-sm font-semibold">
      <p :role="game?.isUrgent ? 'alert' : 'status'" class="line-clamp-2 min-w-0 flex-1 leading-tight">
        {{ game?.text ?? (ticket?.mode === "LIVE" ? "Looking for a live game…" : "Looking for a game over days…") }}
      </p>
      <RouterLink v-if="others" to="/" class="button plain shrink-0 font-normal underline"
        >{{ others }} more</RouterLink
      >
      <RouterLink v-if="game" :to="game.to" class="button plain shrink-0 underline">Go to the game</RouterLink>
      <button
        v-else-if="ticket"
        class="button plain shrink-0 underline"
        :aria-disabled="action.isBusy"
        @click="stopLooking(ticket.id)"
      >
        Stop the search
      </button>
    </div>
  </aside>
</template>

<style>
/* Whatever is pinned to the top of the page, or fills the window, makes room for the bar. */
.underway-bar ~ * {
  --bar-height: 2.75rem;
}
.underway-bar ~ header {
  top: var(--bar-height);
}
.underway-bar ~ main .sticky.top-15 {
  top: calc(3.75rem + var(--bar-height));
}
.underway-bar ~ .h-dvh {
  height: calc(100dvh - var(--bar-height));
}
.underway-bar ~ [aria-label="Notices"] {
  margin-top: var(--bar-height);
}
html:has(.underway-bar) {
  scroll-padding-top: 7.75rem;
}
</style>
