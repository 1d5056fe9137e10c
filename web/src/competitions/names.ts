import type { CompetitionStatus, FixtureFragment, TieBreak } from "#graphql";

/** One that starts at once must not seem to lie ahead, to a device whose clock is slow. */
const CLOCKS_DIFFER_MS = 60_000;

const STATUSES: Record<CompetitionStatus, { text: string; look?: string }> = {
  DRAFT: { text: "Not started" },
  ACTIVE: { text: "Under way", look: "bg-grass text-white" },
  COMPLETED: { text: "Finished" },
  CANCELLED: { text: "Called off" },
};

export function stateOf({ status, startsAt }: { status: CompetitionStatus; startsAt: string }) {
  return status === "ACTIVE" && Date.parse(startsAt) > Date.now() + CLOCKS_DIFFER_MS
    ? { text: "Coming up", look: undefined }
    : STATUSES[status];
}

/** In the order in which they are tried. */
export const TIE_BREAKS: Record<TieBreak, string> = {
  HEAD_TO_HEAD: "head-to-head record",
  RUN_DIFFERENCE: "run difference",
  RUNS_SCORED: "runs scored",
  ENTRY: "the order of the team list",
};

export function roundName(round: number, rounds: number): string {
  return ["Final", "Semi-finals", "Quarter-finals"][rounds - round] ?? `Round of ${2 ** (rounds - round + 1)}`;
}

/** `rounds` is how many the bracket has, if that is known. */
export function fixtureName({ isPlayoff, round, number }: FixtureFragment, rounds?: number): string {
  if (!isPlayoff) return `Round ${round}`;
  return `${rounds ? roundName(round, rounds) : `Playoff round ${round}`}, game ${number}`;
}
