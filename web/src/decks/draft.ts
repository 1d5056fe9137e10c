// Holds a deck while it is being built, and has the server check it after each change.
import { refDebounced } from "@vueuse/core";
import { computed, reactive, ref, shallowRef } from "vue";
import { type CardFragment, type DeckFragment, ValidationDocument } from "#graphql";
import { useLoad } from "@/api/queries";
import { useLeague, useSite } from "@/league/store";
import { hasId, toggled } from "@/lists";
import {
  NOBODY,
  type Starters,
  roughStarters,
  startersOf,
  withEveryPosition,
  withGapsFilled,
  withoutCard,
} from "./lineup";

const CHECK_AFTER_MS = 150;

export function useDeckDraft(teamId: string, saved: DeckFragment | undefined) {
  const { gameRules, deckRules } = useSite().leagueById(saved?.team.league.id) ?? useLeague();
  const name = ref("New deck");
  const cards = shallowRef<CardFragment[]>([]);
  /** Until a lineup is loaded, suggested or edited, a rough one follows the cards. */
  const arranged = shallowRef<Starters>();
  const starters = computed({
    get: () => arranged.value ?? roughStarters(cards.value, gameRules.designatedHitter),
    set: (edited) => (arranged.value = edited),
  });
  const contents = computed(() => ({
    cardIds: cards.value.map(({ id }) => id),
    lineup: starters.value.lineup.filter(({ cardId }) => cardId !== NOBODY),
    startingPitcherId: starters.value.startingPitcherId,
  }));
  /** The draft has been changed if this text differs from `savedAs`. */
  const signature = computed(() => JSON.stringify([name.value, contents.value]));
  const savedAs = ref(signature.value);

  /** Takes the cards and the lineup of a saved or suggested deck. */
  function take(deck: Pick<DeckFragment, "cards" | "lineup" | "startingPitcher">): void {
    cards.value = deck.cards;
    arranged.value = deck.lineup.length ? startersOf(deck) : undefined;
  }

  function load(deck: DeckFragment): void {
    name.value = deck.name;
    take(deck);
    savedAs.value = signature.value;
    if (arranged.value) arranged.value = withEveryPosition(arranged.value, gameRules.designatedHitter);
  }

  function toggle(card: CardFragment): void {
    const isRemoved = hasId(cards.value, card.id);
    cards.value = toggled(cards.value, card);
    if (!arranged.value) return;
    arranged.value = isRemoved ? withoutCard(arranged.value, card.id) : withGapsFilled(arranged.value, [card]);
  }

  if (saved) load(saved);
  const checked = refDebounced(contents, CHECK_AFTER_MS);
  const check = useLoad(ValidationDocument, () => ({ input: { teamId, ...checked.value } }));
  const faults = computed(() => check.data?.deckValidation.errors ?? []);

  /** The server leaves out of its totals a card that the team has lost, and a player's second copy. */
  const isCounted = (card: CardFragment): boolean =>
    !faults.value.some(({ cardId, field }) => cardId === card.id && field?.includes("cardIds"));
  const hasOtherCopy = ({ id, template }: CardFragment): boolean =>
    !hasId(cards.value, id) &&
    cards.value.some((card) => card.template.playerKey === template.playerKey && isCounted(card));
  const filled = computed(() => withGapsFilled(starters.value, cards.value.filter(isCounted)));

  return reactive({
    deckRules,
    name,
    cards,
    starters,
    contents,
    signature,
    savedAs,
    check,
    faults,
    /** The points come from the same reply as the faults, so that the two agree. */
    points: computed(() => check.data?.deckValidation.points ?? saved?.points ?? 0),
    isChanged: computed(() => signature.value !== savedAs.value),
    canFillGaps: computed(
      () =>
        filled.value.startingPitcherId !== starters.value.startingPitcherId ||
        filled.value.lineup.some(({ cardId }, slot) => cardId !== starters.value.lineup[slot]?.cardId),
    ),
    fillGaps() {
      arranged.value = filled.value;
    },
    isCounted,
    hasOtherCopy,
    take,
    load,
    toggle,
  });
}

export type DeckDraft = ReturnType<typeof useDeckDraft>;
