// A result that a commissioner sets, as its form holds it.
import type { Side } from "#graphql";
import { type Typed, whole } from "@/cards/filter";

export interface Standing {
  winner?: Side | null;
  score?: { home: number; away: number } | null;
}

export interface ResultForm {
  winner: Side;
  home: Typed;
  away: Typed;
}

export function resultForm(standing?: Standing | null): ResultForm {
  return { winner: standing?.winner ?? "HOME", home: standing?.score?.home ?? "", away: standing?.score?.away ?? "" };
}

export function resultInput({ winner, home, away }: ResultForm) {
  return { winner, homeRuns: whole(home) ?? 0, awayRuns: whole(away) ?? 0 };
}
