<script setup lang="ts">
import { Minus, Plus } from "@lucide/vue";
import { ref } from "vue";
import type { CardFragment } from "#graphql";
import CardLine from "@/cards/CardLine.vue";
import CardPicker from "@/cards/CardPicker.vue";
import { count } from "@/format";
import TextField from "@/ui/TextField.vue";
import type { Goods } from "./offer";

defineProps<{ title: string; teamId: string }>();
const goods = defineModel<Goods>({ required: true });
const isPicking = ref(false);
const bar = (card: CardFragment) => (card.isTradeable ? (card.listing ? "For sale" : undefined) : "Not tradeable");

function toggle(card: CardFragment): void {
  const others = goods.value.cards.filter(({ id }) => id !== card.id);
  goods.value = { ...goods.value, cards: others.length < goods.value.cards.length ? others : [...others, card] };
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
    <!-- Out of the form, which Enter in its search field would send. -->
    <Teleport to="body">
      <CardPicker
        v-if="isPicking"
        :title
        :team-id
        :picked="goods.cards"
        :bar
        @toggle="toggle"
        @close="isPicking = false"
        >{{ count(goods.cards.length, "card") }} picked</CardPicker
      >
    </Teleport>
  </section>
</template>
