<script setup lang="ts">
// Shows the icon, label and unread count of one entry in a navigation bar.
import type { Component } from "vue";

defineProps<{ icon: Component; label: string; badge?: number }>();
</script>

<template>
  <span class="flex h-14 flex-col items-center justify-center gap-0.5 text-xs font-semibold">
    <span
      class="relative rounded-full px-3 py-1 group-aria-[current]:bg-accent group-aria-[current]:text-on-accent md:mr-1 md:px-2"
    >
      <component :is="icon" class="size-5" />
      <span
        v-if="badge"
        aria-hidden="true"
        class="absolute -top-1 -right-1 min-w-4.5 rounded-full bg-bad-fill px-1 text-center text-xs leading-4.5 text-white"
      >
        {{ badge > 99 ? "99+" : badge }}
      </span>
    </span>
    {{ label }}<span v-if="badge" class="sr-only">, {{ badge }} unread</span>
  </span>
</template>
