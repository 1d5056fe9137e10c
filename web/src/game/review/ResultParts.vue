<script setup lang="ts">
// Draws how the cards, the dice and each side's decisions add up to the win.
import { computed } from "vue";
import type { GameReviewFragment, Side } from "#graphql";
import { useGameView } from "../view";
import { partsOf } from "./parts";
import { signedPoints } from "./words";

const { review, winner } = defineProps<{ review: GameReviewFragment; winner: Side }>();
const view = useGameView();
const winnerName = computed(() => (winner === "HOME" ? view.game.home : view.game.away).name);
const loserName = computed(() => (winner === "HOME" ? view.game.away : view.game.home).name);

/** Each step's bar starts where the one before it ended. */
const steps = computed(() => {
  const { opening, dice, ownDecisions, otherDecisions } = partsOf(review, winner);
  const changes = [
    { label: `Decisions by ${winnerName.value}`, change: ownDecisions },
    { label: `Decisions by ${loserName.value}`, change: otherDecisions },
    { label: "The dice", change: dice },
  ];
  const steps = [
    {
      label: "The cards, at the first pitch",
      figure: `${opening.toFixed(1)}%`,
      from: 0,
      to: opening,
      fill: "bg-neutral-mark",
    },
  ];
  let from = opening;
  for (const { label, change } of changes) {
    const fill = change < 0 ? "bg-bad" : "bg-good";
    steps.push({ label, figure: signedPoints(change), from, to: from + change, fill });
    from += change;
  }
  steps.push({ label: "The win", figure: "100.0%", from: 0, to: 100, fill: "bg-primary" });
  return steps;
});

const sum = computed(() => {
  const [opening, ...changes] = steps.value.slice(0, -1).map(({ from, to }) => to - from);
  const terms = changes.map((change) => `${change < 0 ? "−" : "+"} ${Math.abs(change).toFixed(1)}`);
  return `${opening?.toFixed(1)} ${terms.join(" ")} = 100`;
});

/** The running total can pass either end before the last step brings it back. */
function placeOf({ from, to }: { from: number; to: number }) {
  const ends = steps.value.map((step) => step.to);
  const lowest = Math.min(0, ...ends);
  const range = Math.max(...ends) - lowest;
  return {
    left: `${(100 * (Math.min(from, to) - lowest)) / range}%`,
    width: `${(100 * Math.abs(to - from)) / range}%`,
  };
}
</script>

<template>
  <section aria-label="Luck and skill" class="panel flex flex-col gap-2 p-3 roomy:p-4">
    <h2 class="heading">Luck and skill</h2>
    <p class="note">How {{ winnerName }} got from their opening chance to a win, in percentage points.</p>
    <dl class="flex flex-col gap-2.5">
      <div
        v-for="step in steps"
        :key="step.label"
        class="relative flex items-baseline justify-between gap-3 pb-4 last:border-t last:border-edge last:pt-2"
      >
        <dt class="min-w-0 text-sm font-semibold wrap-anywhere">{{ step.label }}</dt>
        <dd class="font-display text-2xl leading-7 tabular-nums">
          {{ step.figure }}
          <span class="absolute inset-x-0 bottom-0 h-3.5 overflow-hidden rounded bg-subtle">
            <span class="absolute inset-y-0 min-w-0.5" :class="step.fill" :style="placeOf(step)" />
          </span>
        </dd>
      </div>
    </dl>
    <p class="text-xs text-muted">
      <b class="text-ink tabular-nums">{{ sum }}.</b>
      A plus helped the winner, whoever made the decision. Decisions count against those that the forecast expected.
    </p>
  </section>
</template>
