<script setup lang="ts">
// Picks the cards, draft picks and coins that one side of a trade gives.
import { Minus, Plus } from "@lucide/vue";
import { ref } from "vue";
import type { CardFragment } from "#graphql";
import CardLine from "@/cards/CardLine.vue";
import CardPicker from "@/cards/CardPicker.vue";
import { countOf } from "@/format";
import { pickName } from "@/franchise/names";
import { toggled } from "@/lists";
import TextField from "@/ui/TextField.vue";
import type { Goods } from "./offer";
import RosterGoodsPicker from "./RosterGoodsPicker.vue";

defineProps<{ title: string; teamId: string; isFranchise: boolean }>();
const goods = defineModel<Goods>({ required: true });
const picking = ref<"players" | "picks">();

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
    <ul v-if="goods.picks.length">
      <li v-for="pick in goods.picks" :key="pick.id" class="flex items-center justify-between font-semibold">
        {{ pickName(pick, teamId) }}
        <button
          type="button"
          class="button plain"
          :aria-label="`Remove ${pickName(pick, teamId)}`"
          @click="goods = { ...goods, picks: toggled(goods.picks, pick) }"
        >
          <Minus />
        </button>
      </li>
    </ul>
    <div class="grid grid-cols-2 items-end gap-3">
      <button type="button" class="button px-2 whitespace-nowrap" @click="picking = 'players'">
        <Plus class="size-5" />{{ isFranchise ? "Add players" : "Add cards" }}
      </button>
      <button v-if="isFranchise" type="button" class="button px-2 whitespace-nowrap" @click="picking = 'picks'">
        <Plus class="size-5" />Add picks
      </button>
      <div :class="{ 'col-span-2': isFranchise }">
        <TextField
          :model-value="goods.coins"
          label="Coins"
          type="number"
          min="0"
          @update:model-value="goods = { ...goods, coins: $event }"
        />
      </div>
    </div>
    <!-- The sheet is moved out of the form, which Enter in its search field would send. -->
    <Teleport to="body">
      <RosterGoodsPicker
        v-if="picking && isFranchise"
        v-model="goods"
        :title
        :team-id
        :of="picking"
        @close="picking = undefined"
      />
      <CardPicker
        v-else-if="picking"
        :title
        :team-id
        :picked="goods.cards"
        :why-unavailable
        @toggle="toggle"
        @close="picking = undefined"
        >{{ countOf(goods.cards.length, "card") }} picked</CardPicker
      >
    </Teleport>
  </section>
</template>
