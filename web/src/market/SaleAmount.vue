<script setup lang="ts">
import type { ListingFragment } from "#graphql";
import { number } from "@/format";
import CoinAmount from "@/ui/CoinAmount.vue";

/** A listing's price, or once it is sold, what the seller got. */
defineProps<{ listing: ListingFragment }>();
</script>

<template>
  <span class="flex shrink-0 flex-col items-end">
    <CoinAmount :coins="listing.price - (listing.fee ?? 0)" />
    <span v-if="listing.fee" class="text-xs text-muted"
      >{{ number(listing.price) }} − {{ number(listing.fee) }} fee</span
    >
  </span>
</template>
