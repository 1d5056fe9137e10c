// Remembers which deck a team plays with.
import { useStorage } from "@vueuse/core";
import { computed, reactive } from "vue";
import { DecksDocument } from "#graphql";
import { useLoad } from "@/api/queries";

/** Gives the deck that a team takes into its next game: the last one picked, if it is still legal. */
export function useDeckChoice(teamId: string) {
  const load = useLoad(DecksDocument, () => ({ teamId }));
  const picked = useStorage(`dugout.deck.${teamId}`, "", undefined, { writeDefaults: false });
  const legal = computed(() => load.data?.team?.decks?.filter(({ isValid }) => isValid) ?? []);
  const deckId = computed(() => (legal.value.find(({ id }) => id === picked.value) ?? legal.value[0])?.id);

  function pick(id: string | undefined): void {
    picked.value = id;
  }

  return reactive({ load, legal, deckId, pick });
}

export type DeckChoice = ReturnType<typeof useDeckChoice>;
