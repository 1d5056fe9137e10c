<script setup lang="ts">
// Stands in for a user's picture, with the first letter of their name.
defineProps<{ name: string }>();
</script>

<template>
  <span
    aria-hidden="true"
    class="grid shrink-0 place-items-center rounded-full bg-primary font-display font-semibold text-white uppercase"
    >{{ [...name][0] }}</span
  >
</template>
