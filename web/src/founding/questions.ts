// Has the choices that a founder is offered.
import type { LeagueKind, LeagueStart } from "#graphql";
import type { Choice } from "@/ui/fields";

type Explained<Value> = Choice<Value> & { about: string };

export const KINDS: Explained<LeagueKind>[] = [
  { value: "FRANCHISE", label: "Franchise", about: "One owner for each player, with a draft, trades and keepers." },
  { value: "COLLECTING", label: "Collecting", about: "Open packs, build decks, and buy and sell cards." },
];

const SHEETS: Explained<LeagueStart> = {
  value: "SHEETS",
  label: "Your sheets",
  about: "Bring in a league that exists already.",
};

export const STARTS: Record<LeagueKind, Explained<LeagueStart>[]> = {
  FRANCHISE: [
    { value: "NEW_TEAMS", label: "A draft", about: "Pick your players against computer clubs." },
    { value: "REAL_CLUBS", label: "Real clubs", about: "Replay a season, each club with its own players." },
    SHEETS,
  ],
  COLLECTING: [{ value: "NEW_TEAMS", label: "Starter decks", about: "Each new team gets cards and coins." }, SHEETS],
};

export const USUAL_TEAMS = 16;
const MOST_TEAMS = 32;

export const TEAM_COUNTS: Choice<number>[] = Array.from({ length: MOST_TEAMS - 1 }, (_, index) => ({
  value: index + 2,
  label: `${index + 2}`,
}));

/** Gives one division for every four teams, and at most four. */
export function usualDivisions(teams: number): number {
  return Math.min(Math.max(Math.floor(teams / 4), 1), 4);
}
