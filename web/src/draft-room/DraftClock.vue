<script setup lang="ts">
// Shows who is on the clock and for how long. It stays in sight while the page scrolls.
import { computed } from "vue";
import type { DraftRoomFragment } from "#graphql";
import { formatCountdown } from "@/format";
import TeamBadge from "@/franchise/TeamBadge.vue";
import { useCountdown } from "@/game/countdown";
import { useRoom } from "./room";

const { turn } = defineProps<{ turn: NonNullable<DraftRoomFragment["onTheClock"]> }>();
const room = useRoom();
const secondsTo = useCountdown(() => room.skewMs);

const headline = computed(() => {
  if (room.draft.status === "PAUSED") return "The draft is paused";
  if (turn.nominee) return "Bidding is open";
  if (room.ownTurn) return room.isAuction ? "Your turn to nominate" : "You are on the clock";
  return `Up now: ${turn.team.name}`;
});
const progress = computed(() => {
  if (room.isAuction) return `Lot ${turn.number}${turn.nominee ? `: ${turn.nominee.name}` : ""}`;
  const place = `Round ${turn.round}, pick ${turn.number}`;
  const ownNext = room.board.slots.find(({ number, teamId }) => number >= turn.number && teamId === room.own?.team.id);
  if (!ownNext || ownNext.number === turn.number) return place;
  return `${place} · yours is ${ownNext.number}`;
});
const mustAct = computed(() => !!room.ownTurn || room.mustBid);
</script>

<template>
  <section
    aria-label="Clock"
    class="sticky top-15 z-10 flex h-16 items-center gap-3 rounded-xl px-3 shadow-md [@media(max-height:32rem)]:top-1"
    :class="mustAct ? 'bg-accent' : 'bg-plate text-white'"
  >
    <TeamBadge :team="turn.team" class="max-[24rem]:hidden" />
    <div class="min-w-0 flex-1 *:truncate">
      <h2 class="heading">{{ headline }}</h2>
      <p class="text-sm">{{ progress }}</p>
    </div>
    <p
      v-if="turn.deadline && (turn.nominee || !turn.team.isAutopilot)"
      role="timer"
      class="font-display text-2xl whitespace-nowrap tabular-nums"
    >
      {{ formatCountdown(secondsTo(turn.deadline)) }}
    </p>
    <!-- Only the viewer's own turns are read out, since the computer's come too fast to follow. -->
    <p role="status" class="sr-only">{{ mustAct ? "It is your turn." : "" }}</p>
  </section>
</template>
