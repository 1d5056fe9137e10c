// Splits a season's standings into the tables that are shown.
import type { StandingFragment } from "#graphql";
import { groupBy } from "@/lists";

export type StandingLine = StandingFragment;

/** Gives each division's name and teams, or nothing if the season has no divisions. */
export function divisionsOf(standings: StandingLine[]): [string, StandingLine[]][] {
  if (!standings.some(({ division }) => division)) return [];
  const inOrder = standings.toSorted((one, other) => one.divisionPlace - other.divisionPlace);
  const divisions = groupBy(inOrder, ({ division }) => division?.name ?? "No division");
  return [...divisions].sort(([one], [other]) => one.localeCompare(other));
}

/** Gives how far `line` trails `other`, in games. It is negative if `line` is ahead. */
export function gamesBehind(line: StandingLine, other: StandingLine): number {
  return (other.wins - line.wins + line.losses - other.losses) / 2;
}

/** Writes a streak as "W3" or "L1". */
export function formatStreak(streak: number): string {
  if (!streak) return "–";
  return streak > 0 ? `W${streak}` : `L${-streak}`;
}
