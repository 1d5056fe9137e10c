<script setup lang="ts">
// Warns that a card which a team may lose is in a deck. Otherwise it shows nothing.
import { TriangleAlert } from "@lucide/vue";
import { computed } from "vue";
import { CardsInDecksDocument } from "#graphql";
import { useLoad } from "@/api/queries";
import LoadState from "@/ui/LoadState.vue";

const { teamId, cards } = defineProps<{ teamId: string; cards: { id: string }[] }>();
const cardIds = computed(() => cards.map(({ id }) => id));
const load = useLoad(CardsInDecksDocument, () => (cards.length ? { teamId, cardIds: cardIds.value } : undefined));
const held = computed(() => load.data?.team?.cardsInDecks?.filter(({ card }) => cardIds.value.includes(card.id)) ?? []);
const names = new Intl.ListFormat("en");

function describe(deckNames: string[]): string {
  // A commissioner is not told the names of the decks.
  if (!deckNames.length) return "one of the team's decks";
  const quoted = deckNames.map((name) => `“${name}”`);
  return `the ${deckNames.length > 1 ? "decks" : "deck"} ${names.format(quoted)}`;
}
</script>

<template>
  <LoadState v-if="load.error" :of="load" />
  <div v-else-if="held.length" role="note" class="flex gap-2 rounded-lg border border-edge bg-warn-wash p-3 text-sm">
    <TriangleAlert class="size-5 shrink-0" />
    <div class="flex min-w-0 flex-col gap-1">
      <p v-for="{ card, deckNames } in held" :key="card.id">
        <b>{{ card.template.name }}</b> is in {{ describe(deckNames) }}.
      </p>
      <p>
        A deck that loses a card must be edited before it can start a new game. For a scheduled game, the gap is filled
        from the team's other cards, if it has any that fit.
      </p>
    </div>
  </div>
</template>
