<script setup lang="ts">
// Shows a checkbox with its label.
const isChecked = defineModel<boolean>({ required: true });
</script>

<template>
  <label class="flex min-h-11 min-w-11 cursor-pointer items-center gap-3">
    <input v-model="isChecked" type="checkbox" class="size-5 shrink-0 accent-brand-ink" />
    <slot />
  </label>
</template>
