<script setup lang="ts" generic="Value">
// Offers a few choices that each need a sentence of explanation.
import { useId } from "vue";
import type { Choice } from "./fields";

defineProps<{ label: string; options: (Choice<Value> & { about: string })[] }>();
const value = defineModel<Value>({ required: true });
const name = useId();
</script>

<template>
  <fieldset class="min-w-0">
    <legend class="mb-1 text-sm font-semibold">{{ label }}</legend>
    <div class="grid gap-2 sm:auto-cols-fr sm:grid-flow-col">
      <label
        v-for="(option, index) in options"
        :key="index"
        class="flex cursor-pointer gap-3 rounded-lg border border-edge bg-surface px-3 py-2 has-checked:border-brand-ink has-checked:bg-brand-ink/5 has-checked:ring-1 has-checked:ring-brand-ink"
      >
        <input
          v-model="value"
          type="radio"
          :name
          :value="option.value"
          class="mt-0.5 size-5 shrink-0 accent-brand-ink"
        />
        <span class="min-w-0 *:block">
          <b>{{ option.label }}</b> <span class="note">{{ option.about }}</span>
        </span>
      </label>
    </div>
  </fieldset>
</template>
