<script setup lang="ts">
// Shows which result each face of the die gives on a card.
import { DIE_FACES, type PrintedCard, RESULTS, covers, faces } from "./printed";

const { chart, roll = undefined } = defineProps<{
  chart: PrintedCard["chart"];
  /** The face that was rolled is lit. */
  roll?: number;
  /** A brief chart leaves out the bar of faces. */
  isBrief?: boolean;
}>();
const isOut = (face: number): boolean => chart.some((range) => covers(range, face) && RESULTS[range.result].isOut);

function rangeClass(range: PrintedCard["chart"][number]): string {
  if (covers(range, roll)) return "z-[1] bg-accent font-semibold text-ink ring-2 ring-ink";
  return RESULTS[range.result].isOut ? "bg-neutral-wash/80" : "bg-good-wash";
}
</script>

<template>
  <div class="@container">
    <!-- A narrow chart takes the condensed font, and then two columns, since smaller text could not be read. -->
    <ul
      aria-label="Chart"
      class="grid grid-flow-col grid-rows-[repeat(3,auto)] gap-x-0.5 gap-y-px text-[0.95em] leading-[1.45] tracking-tight @max-[9rem]:grid-rows-5 @[9rem]:@max-[10rem]:font-display @[9rem]:@max-[10rem]:text-[0.8125rem] @[9rem]:@max-[10rem]:leading-[1.2] @[9rem]:@max-[10rem]:tracking-normal @[9rem]:@max-[10rem]:text-muted"
    >
      <li
        v-for="range in chart"
        :key="range.from"
        class="flex flex-wrap gap-x-[0.25em] rounded-sm px-[0.15em] whitespace-nowrap"
        :class="rangeClass(range)"
        :aria-current="covers(range, roll) || undefined"
      >
        <b class="min-w-[2.1ch] text-ink @max-[10rem]:font-semibold">{{ RESULTS[range.result].short }}</b>
        {{ faces(range) }}
      </li>
    </ul>
    <div v-if="!isBrief" aria-hidden="true" class="mt-[0.3em] flex h-[0.9em] items-center gap-px">
      <span
        v-for="face in DIE_FACES"
        :key="face"
        class="relative h-[0.4em] flex-1 rounded-xs"
        :class="isOut(face) ? 'bg-neutral-mark' : 'bg-good'"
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
