<script setup lang="ts">
// Shows a number of coins with their icon.
import { Coins } from "@lucide/vue";
import { formatNumber } from "@/format";

defineProps<{ coins: number }>();
</script>

<template>
  <span class="inline-flex items-center gap-1 font-semibold whitespace-nowrap tabular-nums">
    <Coins class="size-4" />{{ formatNumber(coins) }}<span class="sr-only"> coins</span>
  </span>
</template>
