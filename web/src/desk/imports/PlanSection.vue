<script setup lang="ts">
// Frames one part of a plan under a heading.
defineProps<{ title: string; about?: string }>();
</script>

<template>
  <section :aria-label="title" class="flex min-w-0 flex-col gap-3 border-t border-line pt-4">
    <div>
      <h3 class="text-lg font-bold">{{ title }}</h3>
      <p v-if="about" class="note">{{ about }}</p>
    </div>
    <slot />
  </section>
</template>
