<script setup lang="ts">
import { ChevronLeft, ChevronRight, Pause, Play } from "@lucide/vue";
import { useIntervalFn } from "@vueuse/core";
import { computed } from "vue";
import { useTable } from "../table";
import { useShortcuts } from "./shortcuts";

const TURN_MS = 2000;

const table = useTable();
const at = computed({
  get: () => table.replayAt ?? table.turns.length,
  set: (turn) => (table.replayAt = turn < table.turns.length ? Math.max(1, turn) : undefined),
});
const { isActive, pause, resume } = useIntervalFn(advance, TURN_MS, { immediate: false });

function advance(): void {
  at.value++;
  if (!table.replayAt) pause();
}

function toggle(): void {
  if (isActive.value) return pause();
  if (!table.replayAt) at.value = 1;
  resume();
}

useShortcuts(() => ({ arrowleft: () => at.value--, arrowright: advance }));
</script>

<template>
  <div class="flex items-center">
    <button class="button plain" :aria-label="isActive ? 'Pause the replay' : 'Play the replay'" @click="toggle">
      <component :is="isActive ? Pause : Play" class="size-5" />
    </button>
    <button class="button plain" aria-label="Previous play" @click="at--"><ChevronLeft /></button>
    <input
      type="range"
      min="1"
      :max="table.turns.length"
      :value="at"
      @input="at = ($event.target as HTMLInputElement).valueAsNumber"
      aria-label="Replay"
      :aria-valuetext="`Play ${at} of ${table.turns.length}`"
      class="h-11 min-w-0 flex-1 accent-brand"
    />
    <button class="button plain" aria-label="Next play" @click="advance"><ChevronRight /></button>
  </div>
</template>
