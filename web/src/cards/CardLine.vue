<script setup lang="ts">
// Shows a card on one row, where there is no room for its chart.
import type { Rarity } from "#graphql";
import { type PrintedCard, RARITIES, rating, skills } from "./printed";

defineProps<{ card: PrintedCard; rarity?: Rarity }>();
</script>

<template>
  <span class="flex min-w-0 flex-1 items-center gap-2.5 text-left">
    <span
      class="grid h-10 w-8 shrink-0 place-items-center rounded-md font-display text-xl text-white"
      :style="{ backgroundColor: RARITIES[rarity ?? card.baseRarity].color }"
    >
      <span class="sr-only">{{ RARITIES[rarity ?? card.baseRarity].name }}, {{ rating(card).name }} </span
      >{{ rating(card).value }}
    </span>
    <span class="min-w-0 leading-tight">
      <span class="block truncate font-semibold">{{ card.name }}</span>
      <span class="block truncate text-xs font-normal text-muted">{{ card.points }} pts · {{ skills(card) }}</span>
    </span>
  </span>
</template>
