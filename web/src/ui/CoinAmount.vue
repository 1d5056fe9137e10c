<script setup lang="ts">
import { Coins } from "@lucide/vue";
import { number } from "@/format";

defineProps<{ coins: number }>();
</script>

<template>
  <span class="inline-flex items-center gap-1 font-semibold whitespace-nowrap tabular-nums">
    <Coins class="size-4" />{{ number(coins) }}<span class="sr-only"> coins</span>
  </span>
</template>
