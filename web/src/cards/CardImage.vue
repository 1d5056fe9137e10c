<script setup lang="ts">
// Shows the whole image of a card whose results are read off it. Its chart is only a stand-in, and would mislead.
import { ref } from "vue";
import type { PrintedCard } from "./printed";

defineProps<{ card: PrintedCard }>();
const brokenUrl = ref<string | null>();
</script>

<template>
  <img
    v-if="card.imageUrl && card.imageUrl !== brokenUrl"
    :src="card.imageUrl"
    :alt="`The card of ${card.name}`"
    class="bg-neutral-wash object-contain"
    @error="brokenUrl = card.imageUrl"
  />
  <p v-else class="grid place-items-center bg-neutral-wash p-[0.6em] text-center leading-tight">
    This card's image did not load. Look it up on your league's site.
  </p>
</template>
