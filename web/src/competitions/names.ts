// Names a competition's statuses, rounds and tie-breaks.
import type { CompetitionFragment, CompetitionStatus, FixtureFragment, TieBreak } from "#graphql";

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

export type Series = CompetitionFragment["bracket"][number];

/** Names a round of the bracket. In double elimination, each side counts its own rounds. */
export function roundName(round: number, { bracket, elimination }: CompetitionFragment): string {
  if (elimination === "SINGLE") {
    const toCome = (bracket.at(-1)?.round ?? round) - round;
    return ["Final", "Semi-finals", "Quarter-finals"][toCome] ?? `Round of ${2 ** (toCome + 1)}`;
  }
  const part = bracket.find((series) => series.round === round)?.part;
  if (part === "FINAL") return "Final";
  if (part === "SECOND_FINAL") return "Second final";
  const rounds = [...new Set(bracket.filter((series) => series.part === part).map((series) => series.round))];
  const side = part === "LOSERS" ? "Losers'" : "Winners'";
  return round === rounds.at(-1) ? `${side} final` : `${side} round ${rounds.indexOf(round) + 1}`;
}

/** Gives a series' length, and who hosts it where that is not by turns: "best of 7, 2-3-2". */
export function seriesTerms({ bestOf, homePattern }: Series): string {
  if (bestOf === 1) return "one game";
  const length = `best of ${bestOf}`;
  if (homePattern === "BETTER_SEED") return `${length}, all at the better seed`;
  if (homePattern === "ALTERNATING" || bestOf < 5) return length;
  if (homePattern === "TWO_THREE_TWO" && bestOf > 5) return `${length}, 2-3-2`;
  return `${length}, 2-2${"-1".repeat(bestOf - 4)}`;
}

/** A franchise's schedule goes by weeks, each with a series of games. */
export function scheduleUnit(competition: CompetitionFragment | undefined): string {
  return competition?.league.kind === "FRANCHISE" ? "Week" : "Round";
}

/** Names a scheduled game by its round, in more detail if its `competition` is known. */
export function fixtureName({ isPlayoff, round, number }: FixtureFragment, competition?: CompetitionFragment): string {
  if (isPlayoff) return `${competition ? roundName(round, competition) : `Playoff round ${round}`}, game ${number}`;
  const unit = scheduleUnit(competition);
  return unit === "Week" || number > 1 ? `${unit} ${round}, game ${number}` : `${unit} ${round}`;
}
