<script setup lang="ts">
// Shows a listing's price, or once it is sold, what the seller got.
import type { ListingFragment } from "#graphql";
import { formatNumber } from "@/format";
import CoinAmount from "@/ui/CoinAmount.vue";

defineProps<{ listing: ListingFragment }>();
</script>

<template>
  <span class="flex shrink-0 flex-col items-end">
    <CoinAmount :coins="listing.price - (listing.fee ?? 0)" />
    <span v-if="listing.fee" class="text-xs text-muted"
      >{{ formatNumber(listing.price) }} − {{ formatNumber(listing.fee) }} fee</span
    >
  </span>
</template>
