<script setup lang="ts">
import { ref } from "vue";
import type { CardFragment } from "#graphql";
import CardPicker from "@/cards/CardPicker.vue";
import { count } from "@/format";

/** Past this, the cards are counted and not named. */
const MOST_NAMED = 4;

/** `none` is what picking no card means. */
defineProps<{ label: string; teamId: string; none: string; bar?: (card: CardFragment) => string | undefined }>();
const cards = defineModel<CardFragment[]>({ required: true });
const isPicking = ref(false);

function toggle(card: CardFragment): void {
  const others = cards.value.filter(({ id }) => id !== card.id);
  cards.value = others.length < cards.value.length ? others : [...others, card];
}
</script>

<template>
  <div class="flex items-center gap-3">
    <p class="min-w-0 flex-1">
      <span class="note block">{{ label }}</span>
      <b>{{
        cards.length > MOST_NAMED
          ? count(cards.length, "card")
          : cards.map(({ template }) => template.name).join(", ") || none
      }}</b>
    </p>
    <button type="button" class="button shrink-0" @click="isPicking = true">Pick cards</button>
    <!-- Out of the form, which Enter in its search field would send. -->
    <Teleport to="body">
      <CardPicker
        v-if="isPicking"
        :title="label"
        :team-id
        :picked="cards"
        :bar
        @toggle="toggle"
        @close="isPicking = false"
        >{{ count(cards.length, "card") }} picked</CardPicker
      >
    </Teleport>
  </div>
</template>
