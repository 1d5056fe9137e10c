<script setup lang="ts">
// Shows a card as a link to its page.
import type { CardFragment } from "#graphql";
import PlayerCard from "./PlayerCard.vue";

defineProps<{ card: CardFragment }>();
</script>

<template>
  <RouterLink :to="`/cards/${card.id}`" class="relative block rounded-xl transition-transform hover:-translate-y-0.5">
    <PlayerCard :card="card.template" :rarity="card.rarity" />
    <span v-if="card.listing" class="tag absolute top-10 right-2 bg-accent">For sale</span>
  </RouterLink>
</template>
