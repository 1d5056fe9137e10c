<script setup lang="ts">
// Shows the cards and coins that one side of a trade gives.
import type { GoodsFragment } from "#graphql";
import CardLink from "@/cards/CardLink.vue";
import CoinAmount from "@/ui/CoinAmount.vue";
import type { Obstacle } from "./offer";

const { obstacles } = defineProps<{ title: string; goods: GoodsFragment; obstacles: Obstacle[] }>();
const isGone = (id: string) => obstacles.some(({ cardId, isGone }) => isGone && cardId === id);
</script>

<template>
  <section class="panel flex flex-col gap-3 p-3">
    <div class="flex items-center justify-between gap-3">
      <h2 class="heading">{{ title }}</h2>
      <CoinAmount v-if="goods.coins" :coins="goods.coins" class="text-lg" />
    </div>
    <ul v-if="goods.cards.length" class="card-grid">
      <li v-for="card in goods.cards" :key="card.id" class="relative min-w-0">
        <CardLink :card :class="{ grayscale: isGone(card.id) }" />
        <span v-if="isGone(card.id)" class="tag absolute top-10 left-2 bg-bad text-white">Gone</span>
      </li>
    </ul>
    <p v-else class="note">No cards.</p>
  </section>
</template>
