// Edits a lineup and keeps it sound: nobody bats twice, and each position has one place in the order.
import type { CardFragment, LineupEntryInput, Position } from "#graphql";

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
const OPEN_TO_ANY_HITTER: Position[] = ["FIRST_BASE", "DESIGNATED_HITTER"];

/** This is the `cardId` of a place in the batting order that has nobody yet. */
export const NOBODY = "";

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
  const lineup = [...starters.lineup];
  const first = lineup[one];
  const second = lineup[other];
  if (first && second) {
    lineup[one] = second;
    lineup[other] = first;
  }
  return { ...starters, lineup };
}

/** A man from the bench takes the slot's position. One who bats elsewhere trades slots, and keeps his own. */
export function withBatter(starters: Starters, slot: number, cardId: string): Starters {
  const other = starters.lineup.findIndex((entry) => entry.cardId === cardId);
  if (other >= 0) return swapSlots(starters, slot, other);
  return { ...starters, lineup: starters.lineup.map((entry, at) => (at === slot ? { ...entry, cardId } : entry)) };
}

/** Gives a slot a position. Whoever had that position gets the slot's old one. */
export function withPosition(starters: Starters, slot: number, position: Position): Starters {
  const freed = starters.lineup[slot]?.position ?? position;
  const lineup = starters.lineup.map((entry, at) => {
    if (at === slot) return { ...entry, position };
    if (entry.position === position) return { ...entry, position: freed };
    return entry;
  });
  return { ...starters, lineup };
}

export function withPitcher({ lineup }: Starters, cardId: string): Starters {
  return {
    startingPitcherId: cardId,
    lineup: lineup.map((entry) => (entry.position === "PITCHER" ? { ...entry, cardId } : entry)),
  };
}

/** Leaves a card's place in the order, or on the mound, empty. Everyone else stays. */
export function withoutCard({ lineup, startingPitcherId }: Starters, cardId: string): Starters {
  return {
    lineup: lineup.map((entry) => (entry.cardId === cardId ? { ...entry, cardId: NOBODY } : entry)),
    startingPitcherId: startingPitcherId === cardId ? undefined : startingPitcherId,
  };
}

/** Fills as many empty places as `cards` can, those with the most points first. Nobody who has a place is moved. */
export function withGapsFilled(starters: Starters, cards: CardFragment[]): Starters {
  const lineup = starters.lineup.map((entry) => ({ ...entry }));
  const gaps = lineup.filter(({ cardId, position }) => cardId === NOBODY && position !== "PITCHER");
  const mostPointsFirst = [...cards].sort((one, other) => other.template.points - one.template.points);

  /** A hitter may take the gap of one who came just before him, if that one can move to another. */
  function place(hitter: CardFragment, tried: Set<LineupEntryInput>): boolean {
    const listed = gaps.filter(({ position }) => hasPosition(hitter, position));
    const open = gaps.filter(({ position }) => OPEN_TO_ANY_HITTER.includes(position));
    const playable = [...listed, ...open];
    for (const gap of [...playable.filter(({ cardId }) => cardId === NOBODY), ...playable]) {
      if (tried.has(gap)) continue;
      tried.add(gap);
      const holder = cards.find(({ id }) => id === gap.cardId);
      if (holder && !place(holder, tried)) continue;
      gap.cardId = hitter.id;
      return true;
    }
    return false;
  }

  for (const card of mostPointsFirst) {
    if (card.template.hitter && !lineup.some(({ cardId }) => cardId === card.id)) place(card, new Set());
  }
  const pitchers = mostPointsFirst.filter(({ template }) => template.pitcher);
  const ace = pitchers.find(({ template }) => template.pitcher?.role === "STARTER") ?? pitchers[0];
  const startingPitcherId = starters.startingPitcherId ?? ace?.id;
  return startingPitcherId ? withPitcher({ lineup }, startingPitcherId) : { lineup };
}

function hasPosition({ template }: CardFragment, position: Position): boolean {
  return !!template.hitter?.positions.some((listed) => listed.position === position);
}

/**
 * Gives the lineup one place for each position that the league has, which may differ from when the lineup was saved.
 */
export function withEveryPosition(starters: Starters, hasDesignatedHitter: boolean): Starters {
  const positions: Position[] = [...FIELD, hasDesignatedHitter ? "DESIGNATED_HITTER" : "PITCHER"];
  const kept = starters.lineup.filter(({ position }) => positions.includes(position));
  const missing = positions.filter((position) => !kept.some((entry) => entry.position === position));
  const lineup = [...kept, ...missing.map((position) => ({ position, cardId: NOBODY }))];
  return starters.startingPitcherId ? withPitcher({ lineup }, starters.startingPitcherId) : { lineup };
}

/**
 * Gives the editor a lineup to start from. The hitters with the most points bat first, and a position that nobody can
 * play is left empty.
 */
export function roughStarters(cards: CardFragment[], hasDesignatedHitter: boolean): Starters {
  const starters = withGapsFilled(withEveryPosition({ lineup: [] }, hasDesignatedHitter), cards);
  const points = ({ cardId }: LineupEntryInput) =>
    cards.find(({ id, template }) => id === cardId && template.hitter)?.template.points ?? -1;
  starters.lineup.sort((one, other) => points(other) - points(one));
  return starters;
}
