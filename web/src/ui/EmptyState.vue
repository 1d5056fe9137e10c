<script setup lang="ts">
// Says that there is nothing to show. Its slot has what to do next.
defineProps<{ text: string }>();
</script>

<template>
  <div class="flex flex-col items-center gap-3 rounded-xl border border-dashed border-edge px-4 py-6 text-center">
    <p class="text-muted">{{ text }}</p>
    <slot />
  </div>
</template>
