<script setup lang="ts">
import { ref } from "vue";
import type { Printed } from "./printed";

/** The whole of a card whose results are read off its image. Its chart is only a stand-in, and would mislead. */
defineProps<{ card: Printed }>();
const brokenUrl = ref<string | null>();
</script>

<template>
  <img
    v-if="card.imageUrl && card.imageUrl !== brokenUrl"
    :src="card.imageUrl"
    :alt="`The card of ${card.name}`"
    class="bg-stone-200 object-contain"
    @error="brokenUrl = card.imageUrl"
  />
  <p v-else class="grid place-items-center bg-stone-200 p-[0.6em] text-center leading-tight">
    This card's image did not load. Look it up on your league's site.
  </p>
</template>
