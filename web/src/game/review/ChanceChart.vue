<script setup lang="ts">
// Draws the win probability after each play, with the turning points. Pointing at a play tells it.
import { computed, ref } from "vue";
import { useRouter } from "vue-router";
import type { GameReviewFragment } from "#graphql";
import { percent } from "@/format";
import { useGameView } from "../view";
import { useReplayLink } from "./replay-link";

const { review } = defineProps<{ review: GameReviewFragment }>();
const view = useGameView();
const router = useRouter();
const replayLink = useReplayLink();
const pointedIndex = ref<number>();

/** Places are in hundredths of the chart. Up is better for the visitors, as on a scoreboard. */
const plays = computed(() =>
  review.plays.map(({ play, homeChance }, index) => ({
    ...play,
    homeChance,
    x: (100 * (index + 1)) / review.plays.length,
    y: 100 * homeChance,
  })),
);
const line = computed(() => `M0 ${100 * review.opening}${plays.value.map(({ x, y }) => `L${x} ${y}`).join("")}`);
const innings = computed(() => {
  const lastPlays = plays.value.filter(({ inning }, index) => inning !== plays.value[index + 1]?.inning);
  return lastPlays.map(({ inning, x }, index) => ({ inning, width: x - (lastPlays[index - 1]?.x ?? 0) }));
});
const turningPoints = computed(() =>
  review.turningPoints.flatMap(({ play }) => plays.value.find(({ sequence }) => sequence === play.sequence) ?? []),
);
const pointed = computed(() => {
  const play = pointedIndex.value === undefined ? undefined : plays.value[pointedIndex.value];
  if (!play) return undefined;
  const { name } = play.homeChance >= 0.5 ? view.game.home : view.game.away;
  const chance = percent(Math.max(play.homeChance, 1 - play.homeChance));
  const text = view.events.find(({ sequence }) => sequence === play.sequence)?.commentary;
  return { ...play, verdict: `${name} ${chance}`, text };
});

function point(event: MouseEvent): void {
  const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
  const index = Math.round(((event.clientX - left) / width) * plays.value.length) - 1;
  pointedIndex.value = Math.min(Math.max(index, 0), plays.value.length - 1);
}

function openReplay(event: MouseEvent): void {
  point(event);
  if (pointed.value) router.push(replayLink(pointed.value.sequence));
}
</script>

<template>
  <h2 class="heading">Win probability</h2>
  <!-- The list of turning points says the same to a keyboard and a screen reader. -->
  <div aria-hidden="true" class="flex flex-1 flex-col text-xs text-muted">
    <p class="mb-1 truncate font-semibold">↑ {{ view.game.away.name }}</p>
    <div
      data-chart="win probability"
      class="relative min-h-44 flex-1 cursor-pointer touch-pan-y select-none roomy:min-h-52"
      @pointermove="point"
      @pointerleave="pointedIndex = undefined"
      @click="openReplay"
    >
      <div class="absolute inset-0 flex overflow-hidden rounded-lg border border-line">
        <span
          v-for="{ inning, width } in innings"
          :key="inning"
          class="odd:bg-subtle/70"
          :style="{ width: `${width}%` }"
        />
      </div>
      <svg
        viewBox="0 0 100 100"
        preserveAspectRatio="none"
        class="absolute size-full overflow-visible *:[vector-effect:non-scaling-stroke]"
      >
        <clipPath id="visitors-ahead"><path d="M0 0H100V50H0z" /></clipPath>
        <clipPath id="home-ahead"><path d="M0 50H100V100H0z" /></clipPath>
        <path :d="`${line}V50H0z`" clip-path="url(#visitors-ahead)" class="fill-accent/45" />
        <path :d="`${line}V50H0z`" clip-path="url(#home-ahead)" class="fill-brand-ink/25" />
        <path d="M0 50H100" class="stroke-edge" stroke-dasharray="4" />
        <path :d="line" fill="none" class="stroke-brand-ink" stroke-width="2.5" stroke-linejoin="round" />
        <path v-if="pointed" :d="`M${pointed.x} 0V100`" class="stroke-ink" />
      </svg>
      <span
        v-for="({ sequence, x, y }, index) in turningPoints"
        :key="sequence"
        class="absolute grid size-5 -translate-1/2 place-items-center rounded-full bg-plate font-bold text-white ring-2 ring-surface"
        :style="{ left: `${x}%`, top: `${y}%` }"
        >{{ index + 1 }}</span
      >
      <p
        v-if="pointed"
        class="pointer-events-none absolute w-56 max-w-[48%] rounded-lg bg-plate px-2 py-1.5 text-white ring-1 ring-rim"
        :class="[pointed.x > 50 ? 'left-1' : 'right-1', pointed.y > 50 ? 'top-1' : 'bottom-1']"
      >
        <b class="block">{{ pointed.verdict }}</b>{{ pointed.text }}
      </p>
    </div>
    <div class="mt-1 flex text-center tabular-nums">
      <span
        v-for="{ inning, width } in innings"
        :key="inning"
        class="overflow-hidden"
        :style="{ width: `${width}%` }"
        >{{ inning }}</span
      >
    </div>
    <p class="truncate font-semibold">↓ {{ view.game.home.name }}</p>
  </div>
</template>
