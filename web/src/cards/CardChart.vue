<script setup lang="ts">
import { DIE_FACES, type Printed, RESULTS, covers, faces } from "./printed";

const { chart } = defineProps<{
  chart: Printed["chart"];
  /** The face to light. */
  roll?: number;
  /** It leaves out the bar of faces. */
  isBrief?: boolean;
}>();
const isOut = (face: number): boolean => chart.some((range) => covers(range, face) && RESULTS[range.result].isOut);
</script>

<template>
  <div class="@container">
    <!-- A narrow chart takes the condensed font, since a smaller one could not be read. -->
    <ul
      aria-label="Chart"
      class="grid grid-flow-col grid-rows-3 gap-x-[0.25em] gap-y-px text-[0.95em] leading-[1.45] tracking-tight @max-[10rem]:font-display @max-[10rem]:gap-x-0.5 @max-[10rem]:text-[0.8125rem] @max-[10rem]:leading-[1.2] @max-[10rem]:tracking-normal"
    >
      <li
        v-for="range in chart"
        :key="range.from"
        class="rounded-sm px-[0.2em] whitespace-nowrap"
        :class="
          covers(range, roll)
            ? 'bg-accent font-semibold ring-2 ring-ink z-[1]'
            : RESULTS[range.result].isOut
              ? 'bg-stone-200/80'
              : 'bg-green-100'
        "
        :aria-current="covers(range, roll) || undefined"
      >
        <b class="inline-block min-w-[1.3em] @max-[10rem]:min-w-[1em] @max-[10rem]:font-semibold">{{
          RESULTS[range.result].short
        }}</b>
        <span class="@max-[10rem]:text-muted" :class="{ 'text-ink!': covers(range, roll) }">{{ faces(range) }}</span>
      </li>
    </ul>
    <div v-if="!isBrief" aria-hidden="true" class="mt-[0.3em] flex h-[0.9em] items-center gap-px">
      <span
        v-for="face in DIE_FACES"
        :key="face"
        class="relative h-[0.4em] flex-1 rounded-xs"
        :class="isOut(face) ? 'bg-stone-400' : 'bg-good'"
      >
        <b
          v-if="face === roll"
          class="absolute top-1/2 left-1/2 z-[1] w-[1.7em] -translate-1/2 rounded-full bg-accent text-center text-[max(var(--text-2xs),0.85em)] leading-[1.25] ring-1 ring-ink"
          >{{ roll }}</b
        >
      </span>
    </div>
  </div>
</template>
