<script setup lang="ts" generic="Value">
// Switches between the parts of one screen.
import type { Choice } from "./fields";

defineProps<{ label: string; options: Choice<Value>[] }>();
const value = defineModel<Value>({ required: true });
</script>

<template>
  <div role="group" :aria-label="label" class="flex rounded-xl bg-line/70">
    <button
      v-for="option in options"
      :key="option.label"
      type="button"
      :aria-pressed="option.value === value"
      class="min-h-11 min-w-11 flex-auto rounded-xl px-1.5 text-sm font-semibold whitespace-nowrap aria-pressed:bg-primary aria-pressed:text-white"
      @click="value = option.value"
    >
      {{ option.label }}
    </button>
  </div>
</template>
