<script setup lang="ts">
// Puts a heading over one part of a page. Its `aside` slot has a link or a picker, beside the heading.
defineProps<{ title: string }>();
</script>

<template>
  <section :aria-label="title" class="flex min-w-0 flex-col gap-2">
    <div class="flex min-h-11 items-center justify-between gap-3 not-has-[select]:-mb-2">
      <h2 class="heading border-l-4 border-accent pl-2 leading-none">{{ title }}</h2>
      <slot name="aside" />
    </div>
    <slot />
  </section>
</template>
