// Edits that keep a lineup whole: nobody bats twice, and no position is left empty.
import type { LineupEntryInput, Position } from "#graphql";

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
