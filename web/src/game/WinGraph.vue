<script setup lang="ts">
// Graphs the chance of winning after each turn.
import { computed } from "vue";
import { percent } from "@/format";
import { useGameView } from "./view";

const WIDTH = 300;
const HEIGHT = 60;
/** There is room for this many turns, so that a young game fills only its share of the graph. */
const USUAL_TURNS = 80;

const view = useGameView();
const points = computed(() => {
  const plays = view.turns.flatMap(({ plays }) => plays.at(-1)?.play ?? []);
  const step = WIDTH / Math.max(plays.length, view.isOver ? 1 : USUAL_TURNS);
  return plays.flatMap(({ winProbability, inning }, index) => {
    if (!winProbability) return [];
    const { home } = winProbability;
    return { x: (index + 1) * step, y: home * HEIGHT, home, inning };
  });
});
const line = computed(
  () => `M0 ${points.value[0]?.y ?? HEIGHT / 2}${points.value.map(({ x, y }) => `L${x} ${y}`).join("")}`,
);
const innings = computed(() =>
  points.value.filter(({ inning }, index) => index > 0 && inning !== points.value[index - 1]?.inning),
);
const marked = computed(() => (view.replayAt ? points.value[view.replayAt - 1] : undefined));
const verdict = computed(() => {
  const home = (marked.value ?? view.game.winProbability)?.home;
  if (home === undefined) return undefined;
  const { name } = home >= 0.5 ? view.game.home : view.game.away;
  return { name, chance: percent(Math.max(home, 1 - home)) };
});
</script>

<template>
  <figure v-if="verdict" class="panel p-3">
    <figcaption class="mb-1 flex gap-1 text-sm">
      <span class="mr-auto shrink-0 pr-2 text-muted">Chance to win</span>
      <b class="truncate">{{ verdict.name }}</b> <b>{{ verdict.chance }}</b>
    </figcaption>
    <div class="text-xs text-muted">
      <p class="truncate">↑ Better for {{ view.game.away.name }}</p>
      <svg
        :viewBox="`0 0 ${WIDTH} ${HEIGHT}`"
        preserveAspectRatio="none"
        aria-hidden="true"
        class="h-20 w-full rounded bg-paper overflow-visible *:[vector-effect:non-scaling-stroke]"
      >
        <path v-for="{ x } in innings" :key="x" :d="`M${x} 0V${HEIGHT}`" class="stroke-line" />
        <path :d="`${line}V${HEIGHT / 2}H0z`" class="fill-brand-ink/15" />
        <path :d="`M0 ${HEIGHT / 2}H${WIDTH}`" class="stroke-edge" stroke-dasharray="3" />
        <path :d="line" fill="none" class="stroke-brand-ink" stroke-width="2" stroke-linejoin="round" />
        <path v-if="marked" :d="`M${marked.x} 0V${HEIGHT}`" class="stroke-bad" stroke-width="2" />
      </svg>
      <p class="truncate">↓ Better for {{ view.game.home.name }}</p>
    </div>
  </figure>
</template>
