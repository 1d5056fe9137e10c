<script setup lang="ts">
// Shows one option of a decision, with its odds and the chance of winning after it.
import { computed } from "vue";
import type { OptionFragment } from "#graphql";
import { briefLabel, briefOdds } from "./options";

const {
  option,
  isDisabled,
  size = "full",
} = defineProps<{
  option: OptionFragment;
  isDisabled: boolean;
  isChosen?: boolean;
  shortcut?: number;
  /** A brief button has fewer words, and so does a tile, which also shares its row. */
  size?: "full" | "brief" | "tile";
}>();
const emit = defineEmits<{ choose: [] }>();
const label = computed(() => (size === "full" ? option.label : briefLabel(option)));
const odds = computed(() => (size === "full" ? option.odds : briefOdds(option)));
const toWin = computed(() =>
  typeof option.winProbability === "number" ? `${(option.winProbability * 100).toFixed(1)}%` : undefined,
);

function choose(): void {
  if (!isDisabled) emit("choose");
}
</script>

<template>
  <button
    class="button shrink-0"
    :class="[
      size === 'tile' ? 'flex-wrap content-center gap-x-2 gap-y-0 px-1 py-0' : 'w-full justify-start px-3 text-left',
      { primary: option.isDefault, 'opacity-100! ring-4 ring-accent': isChosen },
    ]"
    :aria-disabled="isDisabled"
    :aria-keyshortcuts="shortcut?.toString()"
    @click="choose"
  >
    <template v-if="size === 'tile'">
      <span class="w-full text-[0.8125rem] leading-3.5">{{ label }}</span>
      <span v-if="odds" class="text-2xs font-normal">{{ odds }}</span>
      <span v-if="toWin" class="text-2xs font-normal">{{ toWin }} to win</span>
    </template>
    <template v-else>
      <kbd
        v-if="shortcut"
        aria-hidden="true"
        class="rounded border border-current px-1.5 font-sans text-xs hidden roomy:block"
        >{{ shortcut }}</kbd
      >
      <span class="min-w-0 flex-1">
        <span class="block leading-4.5">{{ label }}</span>
        <span v-if="odds" class="block text-xs leading-4 font-normal first-letter:uppercase">{{ odds }}</span>
      </span>
      <span v-if="toWin" class="shrink-0 text-sm tabular-nums">
        {{ toWin }} <span class="text-xs font-normal">to win</span>
      </span>
    </template>
  </button>
</template>
