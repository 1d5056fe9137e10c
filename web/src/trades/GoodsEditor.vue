<script setup lang="ts">
// Picks the cards and coins that one side of a trade gives.
import { Minus, Plus } from "@lucide/vue";
import { ref } from "vue";
import type { CardFragment } from "#graphql";
import CardLine from "@/cards/CardLine.vue";
import CardPicker from "@/cards/CardPicker.vue";
import { countOf } from "@/format";
import { toggled } from "@/lists";
import TextField from "@/ui/TextField.vue";
import type { Goods } from "./offer";

defineProps<{ title: string; teamId: string }>();
const goods = defineModel<Goods>({ required: true });
const isPicking = ref(false);

function whyUnavailable(card: CardFragment): string | undefined {
  if (!card.isTradeable) return "Not tradeable";
  return card.listing ? "For sale" : undefined;
}

function toggle(card: CardFragment): void {
  goods.value = { ...goods.value, cards: toggled(goods.value.cards, card) };
}
</script>

<template>
  <section :aria-label="title" class="panel flex flex-col gap-3">
    <h2 class="heading">{{ title }}</h2>
    <ul v-if="goods.cards.length">
      <li v-for="card in goods.cards" :key="card.id" class="flex items-center py-0.5">
        <CardLine :card="card.template" :rarity="card.rarity" />
        <button type="button" class="button plain" :aria-label="`Remove ${card.template.name}`" @click="toggle(card)">
          <Minus />
        </button>
      </li>
    </ul>
    <div class="grid grid-cols-[auto_1fr] items-end gap-3">
      <button type="button" class="button whitespace-nowrap" @click="isPicking = true">
        <Plus class="size-5" />Add cards
      </button>
      <TextField
        :model-value="goods.coins"
        label="Coins"
        type="number"
        min="0"
        @update:model-value="goods = { ...goods, coins: $event }"
      />
    </div>
    <!-- The sheet is moved out of the form, which Enter in its search field would send. -->
    <Teleport to="body">
      <CardPicker
        v-if="isPicking"
        :title
        :team-id
        :picked="goods.cards"
        :why-unavailable
        @toggle="toggle"
        @close="isPicking = false"
        >{{ countOf(goods.cards.length, "card") }} picked</CardPicker
      >
    </Teleport>
  </section>
</template>
