// A deck while it is being built.
import { refDebounced } from "@vueuse/core";
import { computed, reactive, ref, shallowRef } from "vue";
import { type CardFragment, type DeckFragment, type SuggestionFragment, ValidationDocument } from "#graphql";
import { useLoad } from "@/api/queries";
import { type Starters, startersOf } from "./lineup";

const CHECK_AFTER_MS = 150;

export function useDraft(teamId: string, saved: DeckFragment | undefined) {
  const name = ref(saved?.name ?? "New deck");
  const cards = shallowRef<CardFragment[]>([]);
  /** Unset, the server picks them. */
  const starters = shallowRef<Starters>();
  const contents = computed(() => ({ cardIds: cards.value.map(({ id }) => id), ...starters.value }));
  const signature = computed(() => JSON.stringify([name.value, contents.value]));
  const savedAs = ref("");

  function take(deck: SuggestionFragment): void {
    [cards.value, starters.value] = [deck.cards, deck.lineup.length ? startersOf(deck) : undefined];
  }

  function markSaved(deck?: DeckFragment): void {
    if (deck) take(deck);
    savedAs.value = signature.value;
  }

  function toggle(card: CardFragment): void {
    const others = cards.value.filter(({ id }) => id !== card.id);
    cards.value = others.length < cards.value.length ? others : [...others, card];
    const { lineup = [], startingPitcherId } = starters.value ?? {};
    if (startingPitcherId === card.id || lineup.some(({ cardId }) => cardId === card.id)) starters.value = undefined;
  }

  markSaved(saved);
  const checked = refDebounced(contents, CHECK_AFTER_MS);
  const check = useLoad(ValidationDocument, () => ({ input: { teamId, ...checked.value } }));

  return reactive({
    name,
    cards,
    starters,
    contents,
    check,
    points: computed(() => cards.value.reduce((sum, { template }) => sum + template.points, 0)),
    faults: computed(() => check.data?.deckValidation.errors ?? []),
    isChanged: computed(() => signature.value !== savedAs.value),
    take,
    toggle,
    markSaved,
  });
}
