<script setup lang="ts">
// Shows the pages of one screen as rows of buttons, of which one is current.
defineProps<{ label: string; tabs: { label: string; to: string; isCurrent: boolean }[] }>();
</script>

<template>
  <nav :aria-label="label" class="flex flex-wrap gap-1">
    <RouterLink
      v-for="tab in tabs"
      :key="tab.to"
      :to="tab.to"
      :aria-current="tab.isCurrent ? 'page' : undefined"
      class="button grow border-line px-2 aria-[current]:border-primary aria-[current]:bg-primary aria-[current]:text-white"
      >{{ tab.label }}</RouterLink
    >
  </nav>
</template>
