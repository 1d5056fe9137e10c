<script setup lang="ts">
// Draws the diamond, with the runners on their bases.
import { computed } from "vue";
import type { Base } from "#graphql";
import { enumLabel, surname } from "@/format";
import { useGameView } from "../view";

/** The picture is 200 units wide and 150 high. */
const BASES: Record<Exclude<Base, "HOME">, { x: number; y: number; label: string }> = {
  FIRST: { x: 146, y: 84, label: "right-[1%] top-[64%] max-w-[48%]" },
  SECOND: { x: 100, y: 40, label: "left-1/2 bottom-[80%] max-w-[90%] -translate-x-1/2" },
  THIRD: { x: 54, y: 84, label: "left-[1%] top-[64%] max-w-[48%]" },
};

const view = useGameView();
const bases = computed(() =>
  Object.entries(BASES).map(([base, place]) => ({
    base,
    ...place,
    runner: view.scene.runners.find((runner) => runner.base === base)?.player,
  })),
);
</script>

<template>
  <div role="group" aria-label="Bases" class="grid items-center bg-grass [container-type:size]">
    <div class="relative h-[min(100cqh,75cqw)]">
      <svg viewBox="0 0 200 150" aria-hidden="true" class="absolute size-full">
        <path d="M100 144 30 77a73 73 0 0 1 140 0z" class="fill-dirt" />
        <path d="m100 119-36-35 36-34 36 34z" class="fill-grass" stroke-linejoin="round" />
        <circle cx="100" cy="130" r="14" class="fill-dirt" />
        <circle cx="100" cy="85" r="8" class="fill-dirt" />
        <path d="M0 32 100 128 200 32M97 85h6" fill="none" stroke="#fff" stroke-opacity=".8" stroke-width="1.5" />
        <path d="M94 124h12v6l-6 6-6-6z" fill="#fff" />
        <path
          v-for="{ base, x, y, runner } in bases"
          :key="base"
          :d="runner ? `M${x} ${y - 11}l11 11-11 11-11-11z` : `M${x} ${y - 7}l7 7-7 7-7-7z`"
          :class="runner ? 'fill-accent stroke-on-accent' : 'fill-white'"
          stroke-width="2"
        />
      </svg>
      <template v-for="{ base, label, runner } in bases" :key="base">
        <p
          v-if="runner"
          class="absolute truncate rounded-full bg-plate px-2 text-xs leading-5 font-semibold text-white roomy:text-sm roomy:leading-6 short:px-1 short:text-2xs short:leading-4"
          :class="label"
          :title="runner.name"
        >
          {{ surname(runner.name) }}<span class="sr-only"> on {{ enumLabel(base) }}</span>
        </p>
      </template>
      <p v-if="!view.scene.runners.length" class="sr-only">The bases are empty.</p>
      <p
        v-if="view.game.alignment && view.game.alignment !== 'NORMAL'"
        class="tag absolute bottom-1 left-1 short:bottom-0 short:left-0 short:px-1 short:py-0 short:text-2xs"
      >
        {{ enumLabel(view.game.alignment) }}
      </p>
    </div>
  </div>
</template>
