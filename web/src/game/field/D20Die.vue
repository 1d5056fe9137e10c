<script setup lang="ts">
// Draws one twenty-sided die, rolling or landed.
defineProps<{ face: number; isRolling: boolean; isLit: boolean }>();
</script>

<template>
  <svg
    viewBox="0 0 100 100"
    role="img"
    class="printed"
    :aria-label="isRolling ? 'Rolling' : `Rolled ${face}`"
    :class="{ 'animate-tumble': isRolling }"
  >
    <path d="M50 2 92 26v48L50 98 8 74V26z" :class="isLit ? 'fill-accent' : 'fill-white'" />
    <path
      d="M50 14 84 72H16zM50 2v12L8 26l8 46-8 2m42-60 42 12-8 46 8 2M16 72l34 26 34-26"
      fill="none"
      class="stroke-ink/30"
      stroke-width="2"
      stroke-linejoin="round"
    />
    <text v-if="!isRolling" x="50" y="67" text-anchor="middle" font-size="46" class="fill-ink font-display">
      {{ face }}
    </text>
  </svg>
</template>
