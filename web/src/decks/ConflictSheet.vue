<script setup lang="ts">
import { computed } from "vue";
import type { CardFragment, DeckFragment } from "#graphql";
import ModalSheet from "@/ui/ModalSheet.vue";
import type { Draft } from "./draft";
import { startersOf } from "./lineup";

/** `newer` is the deck as another tab or manager saved it. It is missing if they deleted it. */
const { draft, newer = undefined } = defineProps<{ draft: Draft; newer?: DeckFragment }>();
defineEmits<{ saveAsNew: []; replace: [DeckFragment]; discard: [DeckFragment]; close: [] }>();

function namesOnlyIn(cards: CardFragment[], others: CardFragment[]): string {
  const extra = cards.filter((card) => !others.some(({ id }) => id === card.id));
  return extra.map(({ template }) => template.name).join(", ");
}

const differences = computed(() => {
  if (!newer) return [];
  const added = namesOnlyIn(newer.cards, draft.cards);
  const missing = namesOnlyIn(draft.cards, newer.cards);
  const { lineup, startingPitcherId } = startersOf(newer);
  return [
    newer.name !== draft.name && `It is named “${newer.name}”.`,
    added && `It has ${added}.`,
    missing && `It does not have ${missing}.`,
    JSON.stringify(lineup) !== JSON.stringify(draft.contents.lineup) && "It has another lineup.",
    startingPitcherId !== draft.contents.startingPitcherId && "It has another starting pitcher.",
  ].filter(Boolean);
});
</script>

<template>
  <ModalSheet :title="newer ? 'Saved somewhere else' : 'Deleted somewhere else'" @close="$emit('close')">
    <template v-if="newer">
      <p>Another tab or manager saved this deck after you opened it. Compared with yours:</p>
      <ul class="list-disc pl-5 text-sm wrap-anywhere">
        <li v-for="(difference, index) in differences" :key="index">{{ difference }}</li>
      </ul>
      <button class="button primary" @click="$emit('saveAsNew')">Keep both: save mine as a new deck</button>
      <button class="button danger" @click="$emit('replace', newer)">Replace it with mine</button>
      <button class="button danger" @click="$emit('discard', newer)">Discard my changes</button>
    </template>
    <template v-else>
      <p>Another tab or manager deleted this deck after you opened it.</p>
      <button class="button primary" @click="$emit('saveAsNew')">Save mine as a new deck</button>
    </template>
  </ModalSheet>
</template>
