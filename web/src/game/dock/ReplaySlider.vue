<script setup lang="ts">
// Steps through the turns of a finished game, or plays them.
import { ChevronLeft, ChevronRight, Link, Pause, Play } from "@lucide/vue";
import { useIntervalFn } from "@vueuse/core";
import { computed, ref, watch } from "vue";
import ModalSheet from "@/ui/ModalSheet.vue";
import ShareLink from "@/ui/ShareLink.vue";
import { useGameView } from "../view";
import { useShortcuts } from "./shortcuts";

const TURN_MS = 2000;

const view = useGameView();
const at = computed({
  get: () => view.replayAt ?? view.turns.length,
  set: (turn) => (view.replayAt = turn < view.turns.length ? Math.max(1, turn) : undefined),
});
const sharedUrl = ref<string>();
const { isActive, pause, resume } = useIntervalFn(advance, TURN_MS, { immediate: false });

function advance(): void {
  at.value++;
}

function toggle(): void {
  if (isActive.value) return pause();
  if (!view.replayAt) at.value = 1;
  resume();
}

function share(): void {
  pause();
  const url = new URL(location.href);
  url.search = `at=${view.turns[at.value - 1]?.sequence}`;
  sharedUrl.value = url.href;
}

// Going back to the review ends a replay, which must not then start again.
watch(
  () => view.replayAt,
  (turn) => {
    if (!turn) pause();
  },
);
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
    <button class="button plain" aria-label="Link to this play" @click="share"><Link class="size-5" /></button>
    <ModalSheet v-if="sharedUrl" title="Share the replay" @close="sharedUrl = undefined">
      <ShareLink label="Link to this play" :url="sharedUrl" />
    </ModalSheet>
  </div>
</template>
