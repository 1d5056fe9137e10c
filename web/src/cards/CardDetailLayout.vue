<script setup lang="ts">
// Shows one card, large, beside what can be done with it and what its player sells for.
import type { CardFragment } from "#graphql";
import PriceChart from "@/market/PriceChart.vue";
import CardExtras from "./CardExtras.vue";
import PlayerCard from "./PlayerCard.vue";

defineProps<{ card: CardFragment; leagueId?: string; isNeverSold?: boolean }>();
</script>

<template>
  <div class="mx-auto grid w-full max-w-4xl grid-cols-1 items-start gap-4 md:grid-cols-[20rem_1fr] md:gap-8">
    <PlayerCard :card="card.template" :rarity="card.rarity" class="mx-auto w-56 md:w-full" />
    <div class="flex min-w-0 flex-col gap-4">
      <h1 class="title max-md:sr-only">{{ card.template.name }}</h1>
      <slot />
      <CardExtras :card-id="card.id" />
      <PriceChart v-if="!isNeverSold" :template-id="card.template.id" :league-id />
    </div>
  </div>
</template>
