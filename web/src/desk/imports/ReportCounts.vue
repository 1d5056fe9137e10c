<script setup lang="ts">
// Shows the totals of an import.
import { formatNumber } from "@/format";

defineProps<{ counts: Record<string, number> }>();
</script>

<template>
  <dl
    class="grid grid-cols-1 gap-x-2 rounded-lg bg-paper px-3 py-2 text-sm sm:auto-cols-fr sm:grid-flow-col sm:grid-cols-none"
  >
    <div v-for="(amount, name) in counts" :key="name" class="flex justify-between gap-x-3 sm:flex-col">
      <dt class="text-muted">{{ name }}</dt>
      <dd class="font-semibold tabular-nums sm:font-display sm:text-3xl">{{ formatNumber(amount) }}</dd>
    </div>
  </dl>
</template>
