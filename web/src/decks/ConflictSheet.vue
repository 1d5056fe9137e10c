<script setup lang="ts">
// Asks what to keep when a deck has been saved or deleted somewhere else.
import { computed } from "vue";
import type { CardFragment, DeckFragment } from "#graphql";
import { hasId } from "@/lists";
import ModalSheet from "@/ui/ModalSheet.vue";
import type { DeckDraft } from "./draft";
import { startersOf } from "./lineup";

/** `newer` is the deck as another tab or manager saved it. It is missing if they deleted it. */
const { draft, newer = undefined } = defineProps<{ draft: DeckDraft; newer?: DeckFragment }>();
defineEmits<{ saveAsNew: []; replace: [DeckFragment]; discard: [DeckFragment]; close: [] }>();

function namesOnlyIn(cards: CardFragment[], others: CardFragment[]): string {
  const extra = cards.filter((card) => !hasId(others, card.id));
  return extra.map(({ template }) => template.name).join(", ");
}

const differences = computed(() => {
  if (!newer) return [];
  const added = namesOnlyIn(newer.cards, draft.cards);
  const missing = namesOnlyIn(draft.cards, newer.cards);
  const { lineup, startingPitcherId } = startersOf(newer);
  const sentences: string[] = [];
  if (newer.name !== draft.name) sentences.push(`It is named “${newer.name}”.`);
  if (added) sentences.push(`It has ${added}.`);
  if (missing) sentences.push(`It does not have ${missing}.`);
  if (JSON.stringify(lineup) !== JSON.stringify(draft.contents.lineup)) sentences.push("It has another lineup.");
  if (startingPitcherId !== draft.contents.startingPitcherId) sentences.push("It has another starting pitcher.");
  return sentences;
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
