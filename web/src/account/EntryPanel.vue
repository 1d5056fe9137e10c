<script setup lang="ts">
// Frames the small forms for signing in, registering and following an email's link.
defineProps<{ title: string }>();
</script>

<template>
  <div class="panel mx-auto flex w-full max-w-md flex-col gap-3 md:mt-6 md:p-8">
    <h1 class="title mb-1">{{ title }}</h1>
    <slot />
  </div>
</template>
