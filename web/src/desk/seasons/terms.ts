// How a season or tournament is played, as its form holds it.
import type { CompetitionTermsInput, GameMode } from "#graphql";
import { type Typed, whole } from "@/cards/filter";

export function usualTerms() {
  return {
    mode: "ASYNC" as GameMode,
    startsAt: "",
    hoursPerGame: 168 as Typed,
    playoffTeams: 0 as Typed,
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
    hoursPerGame: whole(hoursPerGame),
    bestOf,
    finalBestOf,
    prizes: prizes.match(/\d+/g)?.map((coins) => whole(Number(coins)) ?? 0) ?? [],
  };
}
