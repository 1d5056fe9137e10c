// Names a competition's statuses, rounds and tie-breaks.
import type { CompetitionStatus, FixtureFragment, TieBreak } from "#graphql";

/** A competition that starts at once must not seem to lie ahead, to a device whose clock is slow. */
const CLOCKS_DIFFER_MS = 60_000;

const STATUSES: Record<CompetitionStatus, { text: string; tagClass?: string }> = {
  DRAFT: { text: "Not started" },
  ACTIVE: { text: "Under way", tagClass: "bg-grass text-white" },
  COMPLETED: { text: "Finished" },
  CANCELLED: { text: "Called off" },
};

export function stateOf({ status, startsAt }: { status: CompetitionStatus; startsAt: string }) {
  const isAhead = Date.parse(startsAt) > Date.now() + CLOCKS_DIFFER_MS;
  if (status === "ACTIVE" && isAhead) return { text: "Coming up", tagClass: undefined };
  return STATUSES[status];
}

/** The tie-breaks are listed in the order in which they are tried. */
export const TIE_BREAKS: Record<TieBreak, string> = {
  HEAD_TO_HEAD: "head-to-head record",
  DIVISION_RECORD: "division record",
  RUN_DIFFERENCE: "run difference",
  RUNS_SCORED: "runs scored",
  ENTRY: "the order of the team list",
};

export function roundName(round: number, rounds: number): string {
  return ["Final", "Semi-finals", "Quarter-finals"][rounds - round] ?? `Round of ${2 ** (rounds - round + 1)}`;
}

/** Names a scheduled game by its round. `rounds` is how many the bracket has, if that is known. */
export function fixtureName({ isPlayoff, round, number }: FixtureFragment, rounds?: number): string {
  if (!isPlayoff) return `Round ${round}`;
  return `${rounds ? roundName(round, rounds) : `Playoff round ${round}`}, game ${number}`;
}
