// Holds how a side stood in a game that is carried over, and converts that to the mutation's input.
import type { CardFragment, CarriedSideInput } from "#graphql";
import type { Starters } from "@/decks/lineup";
import type { NamedTeam } from "@/teams/TeamPicker.vue";
import { type NumberFieldValue, wholeNumber } from "@/ui/typing";

export const SLOTS = Array.from({ length: 9 }, (_, index) => index + 1);

export function blankSide() {
  return {
    team: undefined as NamedTeam | undefined,
    runs: 0 as NumberFieldValue,
    hits: 0 as NumberFieldValue,
    dueUp: 1,
    pitcherSince: 1 as NumberFieldValue,
    pitcherRuns: 0 as NumberFieldValue,
    /** With no cards, the team's usual deck plays, with its own lineup. */
    cards: [] as CardFragment[],
    starters: { lineup: [] } as Starters,
    usedCardIds: [] as string[],
  };
}

export type CarriedSide = ReturnType<typeof blankSide>;

export function reservesOf({ cards, starters }: CarriedSide): CardFragment[] {
  return cards.filter(
    ({ id }) => id !== starters.startingPitcherId && !starters.lineup.some(({ cardId }) => cardId === id),
  );
}

export function sideInput(side: CarriedSide): CarriedSideInput {
  const situation = {
    teamId: side.team?.id ?? "",
    runs: wholeNumber(side.runs),
    hits: wholeNumber(side.hits),
    dueUp: side.dueUp,
    pitcherSince: wholeNumber(side.pitcherSince),
    pitcherRuns: wholeNumber(side.pitcherRuns),
  };
  if (!side.cards.length) return situation;

  const reserveIds = reservesOf(side).map(({ id }) => id);
  return {
    ...situation,
    cardIds: side.cards.map(({ id }) => id),
    lineup: side.starters.lineup.filter(({ cardId }) => cardId),
    pitcherId: side.starters.startingPitcherId,
    usedCardIds: reserveIds.filter((id) => side.usedCardIds.includes(id)),
  };
}
