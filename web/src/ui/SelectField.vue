<script setup lang="ts" generic="Value">
// Shows a drop-down list with its label and hint.
import { useId } from "vue";
import type { Choice } from "./fields";

defineProps<{ label: string; options: Choice<Value>[]; hint?: string }>();
const value = defineModel<Value>({ required: true });
const id = useId();
</script>

<template>
  <div class="flex min-w-0 flex-col gap-1">
    <label :for="id" class="text-sm font-semibold">{{ label }}</label>
    <select :id v-model="value" class="input" :aria-describedby="hint && `${id}-hint`">
      <option v-for="(option, index) in options" :key="index" :value="option.value">{{ option.label }}</option>
    </select>
    <p v-if="hint" :id="`${id}-hint`" class="note">{{ hint }}</p>
  </div>
</template>
