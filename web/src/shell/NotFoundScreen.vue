<script setup lang="ts">
// Says that a path leads to no page.
import EmptyState from "@/ui/EmptyState.vue";
</script>

<template>
  <h1 class="title">Page not found</h1>
  <EmptyState text="There is no such page."><RouterLink to="/" class="button primary">Go home</RouterLink></EmptyState>
</template>
