// Converts a result that a commissioner sets between its form and the mutation's input.
import type { Side } from "#graphql";
import { type NumberFieldValue, wholeNumber } from "@/ui/typing";

export interface OfficialResult {
  winner?: Side | null;
  score?: { home: number; away: number } | null;
}

export interface ResultForm {
  winner: Side;
  home: NumberFieldValue;
  away: NumberFieldValue;
}

export function resultForm(officialResult?: OfficialResult | null): ResultForm {
  return {
    winner: officialResult?.winner ?? "HOME",
    home: officialResult?.score?.home ?? "",
    away: officialResult?.score?.away ?? "",
  };
}

export function resultInput({ winner, home, away }: ResultForm) {
  return { winner, homeRuns: wholeNumber(home) ?? 0, awayRuns: wholeNumber(away) ?? 0 };
}
