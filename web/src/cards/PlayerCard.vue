<script setup lang="ts">
// Draws the whole face of a card.
import { computed } from "vue";
import type { Rarity } from "#graphql";
import CardArt from "./CardArt.vue";
import CardChart from "./CardChart.vue";
import CardImage from "./CardImage.vue";
import { type PrintedCard, RARITIES, rating, skills } from "./printed";

const { card, rarity = undefined } = defineProps<{
  card: PrintedCard;
  /** A copy may be rarer than its template. */
  rarity?: Rarity;
  /** The face that was rolled is lit. */
  roll?: number;
  /** A short card, as in a game, gives up some of its picture. */
  isShort?: boolean;
}>();
const grade = computed(() => RARITIES[rarity ?? card.baseRarity]);
</script>

<template>
  <div class="printed @container min-w-34 text-left font-normal">
    <div
      class="rounded-[0.9em] p-[0.3em] text-[max(0.75rem,6.6cqw)] shadow-md shadow-black/25"
      :class="{ foil: grade.stars > 2, gold: grade.stars > 4 }"
      :style="{ backgroundColor: grade.color }"
    >
      <div class="overflow-hidden rounded-[0.65em] bg-cardstock">
        <template v-if="card.isReadOffImage">
          <CardImage :card class="w-full" :class="isShort ? 'h-[9.5em] roomy:h-[13em]' : 'h-[13.6em]'" />
          <p class="flex justify-between bg-ink px-[0.45em] text-[0.92em] font-bold text-white">
            <span>{{ rating(card).name }} {{ rating(card).value }}</span
            >{{ card.points }} pts
          </p>
        </template>
        <div v-else class="relative">
          <CardArt :card class="w-full" :class="isShort ? 'h-[3.7em] roomy:h-[6em]' : 'h-[9em]'" />
          <p
            class="absolute top-0 left-0 rounded-br-[0.65em] bg-ink px-[0.45em] py-[0.25em] text-center leading-none text-white"
          >
            <span class="block text-[max(var(--text-2xs),0.8em)]">{{ rating(card).name }} </span>
            <span class="block font-display text-[2.1em]">{{ rating(card).value }}</span>
          </p>
          <p class="absolute top-[0.35em] right-[0.35em] rounded-full bg-cardstock px-[0.5em] text-[0.92em] font-bold">
            {{ card.points }} pts
          </p>
          <p v-if="card.icons.length" class="absolute right-[0.35em] bottom-[0.25em] flex gap-[0.2em]">
            <span class="sr-only">Icons:</span>
            <b
              v-for="{ symbol } in card.icons"
              :key="symbol"
              class="rounded-[0.3em] bg-ink px-[0.3em] text-[0.92em] leading-tight text-white"
              >{{ symbol }}</b
            >
          </p>
        </div>
        <div class="px-[0.3em] pt-[0.15em] pb-[0.2em]">
          <p class="truncate font-display text-[1.45em] leading-tight uppercase">{{ card.name }}</p>
          <p class="truncate text-[0.92em] leading-tight text-muted" :class="{ 'hidden roomy:block': isShort }">
            {{ card.club }}
          </p>
          <p
            class="mb-[0.25em] truncate text-[0.92em] leading-tight font-semibold tracking-tight @max-[10rem]:font-display @max-[10rem]:text-[0.8125rem] @max-[10rem]:tracking-normal"
            :title="skills(card)"
          >
            {{ skills(card) }}
          </p>
          <CardChart v-if="!card.isReadOffImage" :chart="card.chart" :roll />
        </div>
      </div>
      <p
        class="-mb-[0.15em] flex justify-between px-[0.5em] pt-[0.1em] text-[max(var(--text-2xs),0.88em)] font-bold tracking-wider whitespace-nowrap text-white uppercase @max-[10rem]:px-0.5 @max-[10rem]:tracking-tighter"
      >
        {{ grade.name }}<span aria-hidden="true">{{ "★".repeat(grade.stars) }}</span>
      </p>
    </div>
  </div>
</template>

<style scoped>
.foil {
  background-image: linear-gradient(155deg, #fff8 0, #fff0 18%, #fff6 36%, #fff0 52%, #fff5 66%, #0000 80%, #0003);
}
.gold {
  background-image: linear-gradient(170deg, #ffe58a, #d99a1e 20%, #fff0b3 40%, #d99a1e 60%, #f7cd55 75%, #0000 90%);
}
</style>
