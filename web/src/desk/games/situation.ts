// How a side stood in a game that is carried over, as its form holds it.
import type { CardFragment, CarriedSideInput } from "#graphql";
import { type Typed, whole } from "@/cards/filter";
import type { Starters } from "@/decks/lineup";
import type { NamedTeam } from "@/teams/TeamPicker.vue";

export const SLOTS = Array.from({ length: 9 }, (_, index) => index + 1);

export function blankSide() {
  return {
    team: undefined as NamedTeam | undefined,
    runs: 0 as Typed,
    hits: 0 as Typed,
    dueUp: 1,
    pitcherSince: 1 as Typed,
    pitcherRuns: 0 as Typed,
    /** With none, the team's usual deck plays, with its own lineup. */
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
  const deck = {
    cardIds: side.cards.map(({ id }) => id),
    lineup: side.starters.lineup.filter(({ cardId }) => cardId),
    pitcherId: side.starters.startingPitcherId,
    usedCardIds: reservesOf(side).flatMap(({ id }) => (side.usedCardIds.includes(id) ? id : [])),
  };
  return {
    teamId: side.team?.id ?? "",
    runs: whole(side.runs),
    hits: whole(side.hits),
    dueUp: side.dueUp,
    pitcherSince: whole(side.pitcherSince),
    pitcherRuns: whole(side.pitcherRuns),
    ...(side.cards.length > 0 && deck),
  };
}
