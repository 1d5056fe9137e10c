<script setup lang="ts" generic="Value">
// Shows a drop-down list beside a title, where its value says enough without a label on screen.
import type { Choice } from "@/ui/fields";

defineProps<{ label: string; options: Choice<Value>[] }>();
const value = defineModel<Value>({ required: true });
</script>

<template>
  <select v-model="value" :aria-label="label" class="input w-auto max-w-44 truncate text-sm font-semibold">
    <option v-for="(option, index) in options" :key="index" :value="option.value">{{ option.label }}</option>
  </select>
</template>
