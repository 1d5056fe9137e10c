// Holds the form for how a season or tournament is played.
import type {
  CompetitionRulesInput,
  CompetitionTermsInput,
  Elimination,
  GameMode,
  HomePattern,
  Rarity,
} from "#graphql";
import { type NumberFieldValue, wholeNumber } from "@/ui/typing";

/** A bracket of 64 teams has these rounds, counted back from its last. */
const ROUND_NAMES = ["Final", "Semi-finals", "Quarter-finals", "Round of 16", "Round of 32", "Round of 64"];

export function usualTerms() {
  return {
    mode: "ASYNC" as GameMode,
    startsAt: "",
    hoursPerGame: 168 as NumberFieldValue,
    playoffTeams: 0 as NumberFieldValue,
    elimination: "SINGLE" as Elimination,
    /** The final is first, so that it keeps its terms when the bracket grows or shrinks. */
    rounds: ROUND_NAMES.map(() => ({ bestOf: 1, homePattern: "ALTERNATING" as HomePattern })),
    prizes: "",
    pointsCap: "" as NumberFieldValue,
    highestRarity: undefined as Rarity | undefined,
    innings: "" as NumberFieldValue,
  };
}

export type Terms = ReturnType<typeof usualTerms>;

/** Gives the rounds of a bracket of so many teams, in the order of play. */
export function bracketRounds({ elimination, rounds }: Terms, teams: number) {
  const singleRounds = Math.ceil(Math.log2(Math.max(teams, 2)));
  const names = elimination === "DOUBLE" ? ["Final", "Before the final"] : ROUND_NAMES.slice(0, singleRounds);
  const named = rounds.flatMap((series, index) => {
    const name = names[index];
    return name ? [{ name, series }] : [];
  });
  return named.reverse();
}

export function prizesInput(typed: string): number[] {
  return typed.match(/\d+/g)?.map((coins) => wholeNumber(Number(coins)) ?? 0) ?? [];
}

/** Gives the rules that replace the league's, or nothing if there are none. */
export function ownRules({ pointsCap, highestRarity, innings }: Terms): CompetitionRulesInput | undefined {
  const rules = { pointsCap: wholeNumber(pointsCap), highestRarity, innings: wholeNumber(innings) };
  return Object.values(rules).some((rule) => rule !== undefined) ? rules : undefined;
}

/** `bracketTeams` is how many teams the tournament or the playoffs have. */
export function termsInput(terms: Terms, bracketTeams: number): CompetitionTermsInput {
  const rounds = bracketRounds(terms, bracketTeams);
  return {
    mode: terms.mode,
    startsAt: terms.startsAt ? new Date(terms.startsAt).toISOString() : undefined,
    hoursPerGame: wholeNumber(terms.hoursPerGame),
    elimination: terms.elimination,
    seriesLengths: rounds.map(({ series }) => series.bestOf),
    homePatterns: rounds.map(({ series }) => series.homePattern),
    prizes: prizesInput(terms.prizes),
    rules: ownRules(terms),
  };
}
