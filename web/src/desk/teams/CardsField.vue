<script setup lang="ts">
// Picks some of a team's cards, as a field of a form.
import { ref } from "vue";
import type { CardFragment } from "#graphql";
import CardPicker from "@/cards/CardPicker.vue";
import { countOf } from "@/format";
import { toggled } from "@/lists";

/** When there are more than this, the cards are counted and not named. */
const MOST_NAMED = 4;

/** `none` is what picking no card means. */
defineProps<{
  label: string;
  teamId: string;
  none: string;
  whyUnavailable?: (card: CardFragment) => string | undefined;
}>();
const cards = defineModel<CardFragment[]>({ required: true });
const isPicking = ref(false);

function toggle(card: CardFragment): void {
  cards.value = toggled(cards.value, card);
}
</script>

<template>
  <div class="flex items-center gap-3">
    <p class="min-w-0 flex-1">
      <span class="note block">{{ label }}</span>
      <b>{{
        cards.length > MOST_NAMED
          ? countOf(cards.length, "card")
          : cards.map(({ template }) => template.name).join(", ") || none
      }}</b>
    </p>
    <button type="button" class="button shrink-0" @click="isPicking = true">Pick cards</button>
    <!-- The sheet is moved out of the form, which Enter in its search field would send. -->
    <Teleport to="body">
      <CardPicker
        v-if="isPicking"
        :title="label"
        :team-id
        :picked="cards"
        :why-unavailable
        @toggle="toggle"
        @close="isPicking = false"
        >{{ countOf(cards.length, "card") }} picked</CardPicker
      >
    </Teleport>
  </div>
</template>
