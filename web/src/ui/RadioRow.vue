<script setup lang="ts" generic="Value">
// Offers a few choices as a row of buttons.
import { useId } from "vue";
import type { Choice } from "./fields";

defineProps<{ label: string; options: Choice<Value>[] }>();
const value = defineModel<Value>({ required: true });
const name = useId();
</script>

<template>
  <fieldset class="min-w-0">
    <legend class="mb-1 text-sm font-semibold">{{ label }}</legend>
    <div class="flex gap-1.5">
      <label
        v-for="(option, index) in options"
        :key="index"
        class="button relative flex-1 px-2 has-checked:border-primary has-checked:bg-primary has-checked:text-white"
      >
        <input
          v-model="value"
          type="radio"
          :name
          :value="option.value"
          class="absolute -inset-px cursor-pointer appearance-none rounded-lg size-[calc(100%+2px)]"
        />
        {{ option.label }}
      </label>
    </div>
  </fieldset>
</template>
