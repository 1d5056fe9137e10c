<script setup lang="ts">
// Names the team that has won a season or tournament.
import { Trophy } from "@lucide/vue";

defineProps<{ name: string }>();
</script>

<template>
  <p role="status" aria-label="Champion" class="flex items-center gap-3 rounded-xl bg-accent p-4">
    <Trophy class="size-9 shrink-0" /><span class="min-w-0"
      ><span class="block text-sm font-semibold">Champion</span> <b class="title">{{ name }}</b></span
    >
  </p>
</template>
