<script setup lang="ts">
// Shows the dice of the current turn, and what came of them.
import { computed } from "vue";
import type { CheckKind } from "#graphql";
import { RESULTS } from "@/cards/printed";
import { signed, surname } from "@/format";
import type { Roll } from "../record";
import { isShort } from "../layout";
import { useGameView } from "../view";
import D20Die from "./D20Die.vue";

const CHECKS: Record<CheckKind, string> = {
  HARD_CHANCE: "Hard chance",
  FIELDER: "Fielder",
  ERROR: "Fielding",
  HIT_BY_PITCH: "Hit batter?",
  CONTROL: "Control",
  PICK_OFF: "Pick-off?",
  JUMP: "Jump",
};

const view = useGameView();
const isRolling = ({ sequence }: Roll): boolean => sequence > view.game.sequence;
const commentary = computed(() => {
  const { turn, game } = view;
  if (!turn) return undefined;
  const plays = turn.plays.filter(({ sequence }) => sequence <= game.sequence);
  if (plays.length) return plays.map(({ commentary }) => commentary).join(" ");
  if (turn.shown && turn.shown.sequence <= game.sequence) return turn.shown.commentary;
  return turn.rolls.findLast((roll) => !isRolling(roll))?.commentary;
});

/** There is room for three dice, or two on a short screen, and the latest matter most. */
const rolls = computed(() => view.turn?.rolls.slice(isShort.value ? -2 : -3) ?? []);

function caption(roll: Roll): { name: string; result: string } {
  if (roll.__typename === "SwingTaken") return { name: "Swing", result: RESULTS[roll.chartResult].short };
  if (roll.__typename === "ThrowMade") return { name: "Throw", result: roll.isOut ? "Out" : "Safe" };
  if (roll.__typename === "CheckMade")
    return { name: CHECKS[roll.checkKind], result: surname(roll.subject?.name ?? "") };
  const { rating, target } = roll.contest;
  const sum = isRolling(roll) ? "" : ` ${roll.roll}${signed(rating)}=${roll.roll + rating}`;
  return { name: `Pitch${sum}`, result: `vs On-Base ${target}` };
}
</script>

<template>
  <div class="flex min-h-0 min-w-0 flex-col justify-center gap-1 p-1 text-white roomy:gap-2 roomy:px-4">
    <ul v-if="rolls.length" aria-label="Dice" class="flex justify-center gap-2 roomy:gap-4 short:gap-1.5">
      <li
        v-for="roll in rolls"
        :key="roll.sequence"
        class="flex flex-col items-center gap-0.5 text-2xs whitespace-nowrap roomy:text-sm roomy:leading-4 short:flex-row"
      >
        <D20Die
          :face="roll.roll"
          :is-rolling="isRolling(roll)"
          :is-lit="roll.__typename === 'SwingTaken'"
          class="size-10 shrink-0 roomy:size-[min(4rem,7dvh)] short:size-7"
        />
        <span class="flex flex-col text-center font-semibold short:text-left short:tracking-tight">
          <span>{{ caption(roll).name }}</span>
          <span :class="{ invisible: isRolling(roll) }">{{ caption(roll).result }}</span>
        </span>
      </li>
    </ul>
    <p
      aria-live="polite"
      class="line-clamp-3 shrink-0 text-center text-[0.8125rem] leading-4 font-medium roomy:text-base roomy:leading-5 short:text-xs short:leading-3.5"
    >
      {{ view.turn ? commentary : "Play ball!" }}
    </p>
  </div>
</template>
