<script setup lang="ts">
import type { OptionFragment } from "#graphql";

defineProps<{ option: OptionFragment; isDisabled: boolean; isChosen?: boolean; shortcut?: number }>();
defineEmits<{ choose: [] }>();
</script>

<template>
  <button
    class="button w-full shrink-0 justify-start px-3 text-left"
    :class="{ primary: option.isDefault, 'opacity-100! ring-4 ring-accent': isChosen }"
    :aria-disabled="isDisabled"
    :aria-keyshortcuts="shortcut?.toString()"
    @click="isDisabled || $emit('choose')"
  >
    <kbd
      v-if="shortcut"
      aria-hidden="true"
      class="rounded border border-current px-1.5 font-sans text-xs max-md:hidden"
      >{{ shortcut }}</kbd
    >
    <span class="min-w-0 flex-1">
      <span class="block leading-4.5">{{ option.label }}</span>
      <span v-if="option.odds" class="block text-xs leading-4 font-normal first-letter:uppercase">{{
        option.odds
      }}</span>
    </span>
    <span v-if="typeof option.winProbability === 'number'" class="shrink-0 text-sm tabular-nums">
      {{ (option.winProbability * 100).toFixed(1) }}% <span class="text-xs font-normal">to win</span>
    </span>
  </button>
</template>
