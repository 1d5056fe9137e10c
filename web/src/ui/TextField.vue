<script setup lang="ts" generic="Value extends string | number | undefined">
// Shows an input with its label and hint, and marks it if the server refused its value.
import { computed, inject, useId } from "vue";
import { PROBLEMS } from "./fields";

defineOptions({ inheritAttrs: false });
/** `name` is the field of the mutation's input. */
const { name } = defineProps<{ label: string; name?: string; hint?: string }>();
const value = defineModel<Value>({ required: true });
const id = useId();
const problems = inject(PROBLEMS, undefined);
const isWrong = computed(() => !!name && problems?.value.some(({ field }) => field?.includes(name)));
</script>

<template>
  <div class="flex min-w-0 flex-col gap-1">
    <label :for="id" class="text-sm font-semibold">{{ label }}</label>
    <input
      :id
      v-model="value"
      :name
      class="input"
      :aria-invalid="isWrong"
      :aria-describedby="hint && `${id}-hint`"
      v-bind="$attrs"
    />
    <p v-if="hint" :id="`${id}-hint`" class="note">{{ hint }}</p>
  </div>
</template>
