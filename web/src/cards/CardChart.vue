<script setup lang="ts">
import { DIE_FACES, type Printed, RESULTS, covers, faces } from "./printed";

const { chart } = defineProps<{ chart: Printed["chart"]; roll?: number }>();
const isOut = (face: number): boolean => chart.some((range) => covers(range, face) && RESULTS[range.result].isOut);
</script>

<template>
  <div>
    <ul
      aria-label="Chart"
      class="grid auto-cols-fr grid-flow-col grid-rows-3 gap-x-[0.25em] gap-y-px text-[0.95em] leading-[1.45] tracking-tight"
    >
      <li
        v-for="range in chart"
        :key="range.from"
        class="rounded-sm px-[0.25em] whitespace-nowrap"
        :class="
          covers(range, roll)
            ? 'bg-accent font-bold ring-2 ring-ink z-[1]'
            : RESULTS[range.result].isOut
              ? 'bg-stone-200/80'
              : 'bg-green-100'
        "
        :aria-current="covers(range, roll) || undefined"
      >
        <b class="inline-block min-w-[1.3em]">{{ RESULTS[range.result].short }}</b> {{ faces(range) }}
      </li>
    </ul>
    <div aria-hidden="true" class="mt-[0.3em] flex h-[0.9em] items-center gap-px">
      <span
        v-for="face in DIE_FACES"
        :key="face"
        class="relative h-[0.4em] flex-1 rounded-xs"
        :class="isOut(face) ? 'bg-stone-400' : 'bg-good'"
      >
        <b
          v-if="face === roll"
          class="absolute top-1/2 left-1/2 z-[1] w-[1.7em] -translate-1/2 rounded-full bg-accent text-center text-[0.85em] leading-[1.25] ring-1 ring-ink"
          >{{ roll }}</b
        >
      </span>
    </div>
  </div>
</template>
