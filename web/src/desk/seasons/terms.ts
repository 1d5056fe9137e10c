// Holds how a season or tournament is played, and converts that to the mutation's input.
import type { CompetitionTermsInput, GameMode } from "#graphql";
import { type NumberFieldValue, wholeNumber } from "@/ui/typing";

export function usualTerms() {
  return {
    mode: "ASYNC" as GameMode,
    startsAt: "",
    hoursPerGame: 168 as NumberFieldValue,
    playoffTeams: 0 as NumberFieldValue,
    bestOf: 1,
    finalBestOf: undefined as number | undefined,
    prizes: "",
  };
}

export type Terms = ReturnType<typeof usualTerms>;

export function termsInput({
  mode,
  startsAt,
  hoursPerGame,
  bestOf,
  finalBestOf,
  prizes,
}: Terms): CompetitionTermsInput {
  return {
    mode,
    startsAt: startsAt ? new Date(startsAt).toISOString() : undefined,
    hoursPerGame: wholeNumber(hoursPerGame),
    bestOf,
    finalBestOf,
    prizes: prizes.match(/\d+/g)?.map((coins) => wholeNumber(Number(coins)) ?? 0) ?? [],
  };
}
