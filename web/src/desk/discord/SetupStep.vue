<script setup lang="ts">
// Shows one step of the set-up, and whether it is done.
import { Check } from "@lucide/vue";

defineProps<{ number: number; title: string; isDone: boolean }>();
</script>

<template>
  <li class="flex gap-3">
    <span
      aria-hidden="true"
      class="grid size-7 shrink-0 place-items-center rounded-full text-sm font-bold"
      :class="isDone ? 'bg-good-fill text-white' : 'border border-edge'"
    >
      <Check v-if="isDone" class="size-4" />
      <template v-else>{{ number }}</template>
    </span>
    <div class="flex min-w-0 flex-1 flex-col gap-2">
      <h3 class="pt-0.5 font-semibold">
        {{ title }}<span class="sr-only">: {{ isDone ? "done" : "to do" }}</span>
      </h3>
      <slot />
    </div>
  </li>
</template>
