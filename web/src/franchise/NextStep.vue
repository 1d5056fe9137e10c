<script setup lang="ts">
// Frames what a franchise's GM should do next.
defineProps<{ title: string }>();
</script>

<template>
  <section aria-label="Next step" class="panel flex flex-col gap-3 border-2 border-brand-ink">
    <h2 class="heading text-2xl" aria-live="polite">{{ title }}</h2>
    <slot />
  </section>
</template>
