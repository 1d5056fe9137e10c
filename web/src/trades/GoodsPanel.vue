<script setup lang="ts">
// Shows the cards, picks and coins that one side of a trade gives.
import type { GoodsFragment } from "#graphql";
import CardLink from "@/cards/CardLink.vue";
import { pickName } from "@/franchise/names";
import CoinAmount from "@/ui/CoinAmount.vue";
import type { Obstacle } from "./offer";

const { obstacles } = defineProps<{ title: string; giverId: string; goods: GoodsFragment; obstacles: Obstacle[] }>();
const isGone = (id: string) => obstacles.some((obstacle) => obstacle.isGone && obstacle.id === id);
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
        <span v-if="isGone(card.id)" class="tag absolute top-10 left-2 bg-bad-fill text-white">Gone</span>
      </li>
    </ul>
    <p v-else-if="!goods.picks.length" class="note">No cards.</p>
    <ul v-if="goods.picks.length" aria-label="Draft picks" class="rows">
      <li v-for="pick in goods.picks" :key="pick.id" class="row min-h-11 justify-between font-semibold">
        {{ pickName(pick, giverId) }}<span v-if="isGone(pick.id)" class="tag bg-bad-fill text-white">Gone</span>
      </li>
    </ul>
  </section>
</template>
