<script setup lang="ts">
// Shows a value as a share of a bar.
defineProps<{ label: string; value: number; max: number }>();
</script>

<template>
  <div
    role="meter"
    :aria-label="label"
    :aria-valuenow="Math.min(value, max)"
    aria-valuemin="0"
    :aria-valuemax="max"
    class="h-2.5 overflow-hidden rounded-full bg-line"
  >
    <div
      class="h-full rounded-full transition-[width]"
      :class="value > max ? 'bg-bad-fill' : 'bg-primary'"
      :style="{ width: `${Math.min(100, (100 * value) / max)}%` }"
    />
  </div>
</template>
