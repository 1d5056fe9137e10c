// Says how a card's data is printed.
import type { ChartResult, PitcherRole, Position, PrintedFragment, Rarity } from "#graphql";
import { signed } from "@/format";

/** A printed card is a template, or its copy in a game. */
export type PrintedCard = PrintedFragment;

export const DIE_FACES = 20;

export const RARITIES: Record<Rarity, { name: string; stars: number; color: string }> = {
  COMMON: { name: "Common", stars: 1, color: "#5f6775" },
  UNCOMMON: { name: "Uncommon", stars: 2, color: "#1c7447" },
  RARE: { name: "Rare", stars: 3, color: "#1b5cc0" },
  EPIC: { name: "Epic", stars: 4, color: "#7a2bbd" },
  LEGENDARY: { name: "Legendary", stars: 5, color: "#a85400" },
};

export const POSITIONS: Record<Position, string> = {
  CATCHER: "C",
  FIRST_BASE: "1B",
  SECOND_BASE: "2B",
  THIRD_BASE: "3B",
  SHORTSTOP: "SS",
  LEFT_FIELD: "LF",
  CENTER_FIELD: "CF",
  RIGHT_FIELD: "RF",
  DESIGNATED_HITTER: "DH",
  PITCHER: "P",
};

export const RESULTS: Record<ChartResult, { short: string; isOut: boolean }> = {
  POP_UP: { short: "PU", isOut: true },
  STRIKEOUT: { short: "SO", isOut: true },
  GROUND_BALL: { short: "GB", isOut: true },
  FLY_BALL: { short: "FB", isOut: true },
  WALK: { short: "BB", isOut: false },
  SINGLE: { short: "1B", isOut: false },
  SINGLE_PLUS: { short: "1B+", isOut: false },
  DOUBLE: { short: "2B", isOut: false },
  TRIPLE: { short: "3B", isOut: false },
  HOME_RUN: { short: "HR", isOut: false },
};

const ROLES: Record<PitcherRole, string> = { STARTER: "Starter", RELIEVER: "Reliever", CLOSER: "Closer" };

type Range = PrintedCard["chart"][number];

export function faces({ from, to }: Range): string {
  if (!to) return `${from}+`;
  return from === to ? `${from}` : `${from}–${to}`;
}

export function covers({ from, to }: Range, face: number | undefined): boolean {
  return face !== undefined && face >= from && face <= (to ?? Infinity);
}

export function rating({ hitter, pitcher }: PrintedCard): { name: string; value: number } {
  return pitcher ? { name: "Control", value: pitcher.control } : { name: "On-Base", value: hitter?.onBase ?? 0 };
}

/** Gives a line such as "Speed 14 · SS+2 2B+1", or "IP 6 · Starter". */
export function skills({ hitter, pitcher }: PrintedCard): string {
  if (pitcher) return `IP ${pitcher.ip} · ${ROLES[pitcher.role]}`;
  const positions = hitter?.positions.map(({ position, fielding }) => POSITIONS[position] + signed(fielding));
  return `Speed ${hitter?.speed} · ${positions?.join(" ") || "DH"}`;
}
