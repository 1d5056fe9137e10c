<script setup lang="ts">
// Shows the pitcher's and the batter's cards, with the rolled face lit.
import { computed } from "vue";
import type { Advantage, DecisionKind, PlayerFragment } from "#graphql";
import PlayerCard from "@/cards/PlayerCard.vue";
import LoadState from "@/ui/LoadState.vue";
import { sideKey } from "../record";
import { isShort } from "../layout";
import { useGameView } from "../view";
import BriefCard from "./BriefCard.vue";
import SeasonLine from "./SeasonLine.vue";

const IN_MID_PLAY: DecisionKind[] = ["SEND_RUNNERS", "THROW", "USE_ICON"];

const view = useGameView();

/** This is the last swing, while its cards are up. */
const swing = computed(() => {
  const isUnsettled = !!view.game.decision && IN_MID_PLAY.includes(view.game.decision.kind);
  const isUp = view.isRolling || view.isLingering || view.isOver || isUnsettled;
  return isUp ? view.turn?.rolls.findLast((roll) => roll.__typename === "SwingTaken") : undefined;
});

/** Says what sets a card apart just now, if anything does. */
function noticeOn(role: Advantage, player: PlayerFragment | null | undefined, roll?: number): string | undefined {
  if (roll) return "Chart in use";
  if (view.game.decision?.selection?.card === role) return "Read this card";
  if (role === "BATTER" || !player || view.isOver) return undefined;
  const { tiredness } = view.game[sideKey(player.side)];
  return tiredness ? `Tired: −${tiredness} to the pitch` : undefined;
}

const cards = computed(() => {
  const pitch = view.turn?.rolls.find((roll) => roll.__typename === "PitchThrown");
  const play = view.turn?.plays[0]?.play;
  const showsLastTurn = swing.value || view.isOver;
  const { batter, pitcher } = showsLastTurn ? (pitch ?? play ?? view.scene) : view.scene;
  const landed = swing.value && swing.value.sequence <= view.game.sequence ? swing.value : undefined;
  const places = [
    { role: "PITCHER", player: pitcher, title: "Pitching" },
    { role: "BATTER", player: batter, title: "At bat" },
  ] as const;
  return places.map(({ role, player, title }) => {
    const roll = landed?.advantage === role ? landed.roll : undefined;
    return { role, player, title, roll, notice: noticeOn(role, player, roll), card: player && view.cardOf(player) };
  });
});
</script>

<template>
  <LoadState :of="view.pageLoad">
    <div class="grid grid-cols-2 gap-2 roomy:gap-3 short:gap-1">
      <section
        v-for="{ role, title, notice, card, roll } in cards"
        :key="role"
        :aria-label="role === 'PITCHER' ? 'Pitcher' : 'Batter'"
        class="mx-auto w-full max-w-52 short:max-w-none roomy:max-w-[clamp(10rem,28dvh,15rem)]"
      >
        <p
          v-if="!isShort"
          class="mx-auto w-fit rounded-t-md px-2 text-xs font-bold tracking-wide uppercase"
          :class="notice ? 'bg-accent' : 'text-muted'"
        >
          {{ notice ?? title }}
        </p>
        <p
          v-if="!card"
          class="note grid h-40 place-items-center rounded-xl border border-dashed border-edge short:h-22"
        >
          Nobody yet
        </p>
        <BriefCard
          v-else-if="isShort"
          :key="`brief ${card.name}`"
          :card
          :roll
          :notice
          class="animate-reveal"
          :class="{ 'ring-2 ring-accent': roll }"
        />
        <PlayerCard
          v-else
          :key="card.name"
          :card
          :roll
          is-short
          class="animate-reveal rounded-xl"
          :class="{ 'ring-4 ring-accent': roll }"
        />
      </section>
    </div>
  </LoadState>
  <!-- What a manager needs in order to decide comes before the season's lines, which may be scrolled to. -->
  <slot />
  <div
    v-if="view.pageLoad.isLoaded"
    class="-mt-1 grid grid-cols-2 gap-2 roomy:-mt-2 roomy:gap-3 short:mt-0 short:gap-1"
  >
    <div v-for="{ role, player } in cards" :key="role">
      <SeasonLine v-if="player" :player :is-pitching="role === 'PITCHER'" />
    </div>
  </div>
</template>
