<script setup lang="ts">
// Says what the review makes of the turn that the replay stands at.
import { computed } from "vue";
import { useRoute } from "vue-router";
import { sideKey, turnNumberAt } from "../record";
import { useGameView } from "../view";
import { points } from "./words";

const view = useGameView();
const route = useRoute();

const notes = computed(() => {
  const review = view.page?.review;
  // The last turn is also the final state, which has notes only for someone who followed a link to it.
  if (!review || !(view.replayAt || route.query.at)) return [];
  const isShown = ({ sequence }: { sequence: number }) => turnNumberAt(view.turns, sequence) === view.turnsShown.length;
  const choices = review.costlyChoices.filter(isShown).map(({ side, chosen, better, cost }) => ({
    title: "Costly choice",
    text: `${view.game[sideKey(side)].name} chose “${chosen}”. “${better}” was ${points(cost)} points better.`,
  }));
  const turningPoints = review.turningPoints
    .filter(({ play }) => isShown(play))
    .map(({ play, change }) => {
      const { name } = change > 0 ? view.game.home : view.game.away;
      return {
        title: "Turning point",
        text: `${play.commentary} That was worth ${points(Math.abs(change))} points to ${name}.`,
      };
    });
  return [...choices, ...turningPoints];
});
</script>

<template>
  <p v-for="{ title, text } in notes" :key="text" role="note" class="rounded-xl bg-highlight px-3 py-1.5 text-sm">
    <b>{{ title }}.</b> {{ text }}
  </p>
</template>
