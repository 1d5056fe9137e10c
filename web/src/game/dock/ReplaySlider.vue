<script setup lang="ts">
// Steps through the turns of a finished game, or plays them.
import { ChevronLeft, ChevronRight, Pause, Play } from "@lucide/vue";
import { useIntervalFn } from "@vueuse/core";
import { computed } from "vue";
import { useGameView } from "../view";
import { useShortcuts } from "./shortcuts";

const TURN_MS = 2000;

const view = useGameView();
const at = computed({
  get: () => view.replayAt ?? view.turns.length,
  set: (turn) => (view.replayAt = turn < view.turns.length ? Math.max(1, turn) : undefined),
});
const { isActive, pause, resume } = useIntervalFn(advance, TURN_MS, { immediate: false });

function advance(): void {
  at.value++;
  if (!view.replayAt) pause();
}

function toggle(): void {
  if (isActive.value) return pause();
  if (!view.replayAt) at.value = 1;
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
      :max="view.turns.length"
      :value="at"
      @input="at = ($event.target as HTMLInputElement).valueAsNumber"
      aria-label="Replay"
      :aria-valuetext="`Play ${at} of ${view.turns.length}`"
      class="h-11 min-w-0 flex-1 accent-brand-ink"
    />
    <button class="button plain" aria-label="Next play" @click="advance"><ChevronRight /></button>
  </div>
</template>
