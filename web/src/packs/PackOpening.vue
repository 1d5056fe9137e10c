<script setup lang="ts">
// Lets the user turn over the cards of a new pack.
import { computed, ref } from "vue";
import type { CardFragment } from "#graphql";
import CardLink from "@/cards/CardLink.vue";
import { RARITIES } from "@/cards/printed";
import { hasId } from "@/lists";
import TutorialNote from "@/tutorial/TutorialNote.vue";
import ModalSheet from "@/ui/ModalSheet.vue";
import PackWrapper from "./PackWrapper.vue";

const { cards } = defineProps<{ cards: CardFragment[] }>();
const emit = defineEmits<{ close: [] }>();
/** The best card is saved for last. */
const dealt = computed(() =>
  [...cards].sort(
    (a, b) => RARITIES[a.rarity].stars - RARITIES[b.rarity].stars || a.template.points - b.template.points,
  ),
);
const turned = ref<CardFragment[]>([]);
const isDone = computed(() => turned.value.length === cards.length);
const latest = computed(() => turned.value.at(-1));

function turn(card: CardFragment): void {
  turned.value = [...turned.value, card];
}

function turnAllOrClose(): void {
  if (isDone.value) emit("close");
  else turned.value = dealt.value;
}
</script>

<template>
  <ModalSheet title="Your new cards" is-wide @close="emit('close')">
    <ul class="card-grid sm:grid-cols-4 lg:grid-cols-5">
      <li v-for="(card, index) in dealt" :key="card.id" class="min-w-0">
        <CardLink v-if="hasId(turned, card.id)" :card class="animate-reveal" />
        <button
          v-else
          class="block size-full rounded-xl"
          :aria-label="`Turn over card ${index + 1}`"
          @click="turn(card)"
        >
          <PackWrapper class="aspect-[5/6.5] min-h-full w-full" />
        </button>
      </li>
    </ul>
    <TutorialNote v-if="isDone" :triggers="['PACK_OPENED']" />
    <p role="status" class="sr-only">{{ latest && `${RARITIES[latest.rarity].name}: ${latest.template.name}` }}</p>
    <button class="button primary sticky bottom-3 z-10 shadow-lg ring-2 ring-white" @click="turnAllOrClose">
      {{ isDone ? "Done" : "Turn them all over" }}
    </button>
  </ModalSheet>
</template>
