// Edits that keep a lineup whole: nobody bats twice, and no position is left empty.
import type { CardFragment, LineupEntryInput, Position } from "#graphql";

/** The hardest to fill first. */
const FIELD: Position[] = [
  "CATCHER",
  "SHORTSTOP",
  "SECOND_BASE",
  "THIRD_BASE",
  "CENTER_FIELD",
  "LEFT_FIELD",
  "RIGHT_FIELD",
  "FIRST_BASE",
];

export interface Starters {
  lineup: LineupEntryInput[];
  startingPitcherId?: string;
}

interface Saved {
  lineup: { position: Position; card: { id: string } }[];
  startingPitcher?: { id: string } | null;
}

export function startersOf({ lineup, startingPitcher }: Saved): Starters {
  return {
    lineup: lineup.map(({ card, position }) => ({ cardId: card.id, position })),
    startingPitcherId: startingPitcher?.id,
  };
}

export function swapSlots(starters: Starters, one: number, other: number): Starters {
  const from = (slot: number) => (slot === one ? other : slot === other ? one : slot);
  return { ...starters, lineup: starters.lineup.map((entry, slot, all) => all[from(slot)] ?? entry) };
}

/** A man from the bench takes the slot's position. One who bats elsewhere trades slots, and keeps his own. */
export function withBatter(starters: Starters, slot: number, cardId: string): Starters {
  const other = starters.lineup.findIndex((entry) => entry.cardId === cardId);
  if (other >= 0) return swapSlots(starters, slot, other);
  return { ...starters, lineup: starters.lineup.map((entry, at) => (at === slot ? { ...entry, cardId } : entry)) };
}

/** Whoever had the position gets this slot's. */
export function withPosition(starters: Starters, slot: number, position: Position): Starters {
  const freed = starters.lineup[slot]?.position ?? position;
  const moved = (entry: LineupEntryInput, at: number) =>
    at === slot ? position : entry.position === position ? freed : entry.position;
  return { ...starters, lineup: starters.lineup.map((entry, at) => ({ ...entry, position: moved(entry, at) })) };
}

export function withPitcher({ lineup }: Starters, cardId: string): Starters {
  return {
    startingPitcherId: cardId,
    lineup: lineup.map((entry) => (entry.position === "PITCHER" ? { ...entry, cardId } : entry)),
  };
}

/** A start for the editor: each position goes to a hitter who lists it, or else to whoever is left. */
export function roughStarters(cards: CardFragment[], hasDesignatedHitter: boolean): Starters {
  const pitchers = cards.filter(({ template }) => template.pitcher);
  const startingPitcherId = (pitchers.find(({ template }) => template.pitcher?.role === "STARTER") ?? pitchers[0])?.id;
  const free = cards.filter(({ template }) => template.hitter);
  const lists = (card: CardFragment, position: Position) =>
    !!card.template.hitter?.positions.some((listed) => listed.position === position);
  const take = (index: number) => (index < 0 ? undefined : free.splice(index, 1)[0]?.id);
  const listed = FIELD.map((position) => take(free.findIndex((card) => lists(card, position))));
  const lineup = FIELD.map((position, slot): LineupEntryInput => ({ position, cardId: listed[slot] ?? take(0) ?? "" }));
  lineup.push(
    hasDesignatedHitter
      ? { position: "DESIGNATED_HITTER", cardId: take(0) ?? "" }
      : { position: "PITCHER", cardId: startingPitcherId ?? "" },
  );
  return { lineup, startingPitcherId };
}
