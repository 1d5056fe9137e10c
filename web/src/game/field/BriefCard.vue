<script setup lang="ts">
// Shows what a play needs of a card, on a screen with no room for the whole of it.
import CardChart from "@/cards/CardChart.vue";
import CardImage from "@/cards/CardImage.vue";
import { type PrintedCard, RARITIES, rating, skills } from "@/cards/printed";
import { surname } from "@/format";

defineProps<{
  card: PrintedCard;
  /** The face that was rolled is lit. */
  roll?: number;
  /** A notice stands in place of the player's skills. */
  notice?: string;
}>();
</script>

<template>
  <div class="printed rounded-lg p-0.5 pt-0" :style="{ backgroundColor: RARITIES[card.baseRarity].color }">
    <p class="flex items-baseline gap-1 px-1 font-display text-base leading-5 whitespace-nowrap text-white">
      <span class="mr-auto truncate uppercase" :title="card.name">{{ surname(card.name) }}</span>
      <span class="font-sans text-2xs">{{ rating(card).name }}</span> {{ rating(card).value }}
    </p>
    <div class="rounded-md bg-cardstock px-0.5 pb-0.5 text-xs">
      <p
        class="truncate rounded-sm px-0.5 text-2xs leading-4 font-semibold tracking-tight"
        :class="{ 'bg-accent text-center': notice }"
      >
        {{ notice ?? skills(card) }}
      </p>
      <CardImage v-if="card.isReadOffImage" :card class="h-16 w-full" />
      <CardChart v-else :chart="card.chart" :roll is-brief />
    </div>
  </div>
</template>
