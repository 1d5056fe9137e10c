// Writes a team's playoff odds, and fetches them again once a result has changed them.
import { useTimeoutFn } from "@vueuse/core";
import type { CompetitionFragment, StandingFragment } from "#graphql";
import { percent } from "@/format";

export type Race = keyof NonNullable<StandingFragment["odds"]>;

interface OddsColumn {
  race: Race;
  name: string;
  title: string;
}

const PLAYOFFS: OddsColumn = { race: "playoffs", name: "Playoffs", title: "Chance of the playoffs" };
const DIVISION: OddsColumn = { race: "division", name: "Division", title: "Chance of winning the division" };
const TITLE: OddsColumn = { race: "title", name: "Title", title: "Chance of the title" };

/** A job works the odds out a few seconds after a result, and nothing announces that it has. */
const ODDS_TAKE_MS = 6000;

/** Gives a function to call at each result. `reload` runs a while after the last of them. */
export function useOddsRefresh(reload: () => unknown): () => void {
  const timer = useTimeoutFn(reload, ODDS_TAKE_MS, { immediate: false });
  return () => timer.start();
}

/** Odds come from a sample of seasons, so they read as certain only if the matter `isSettled`. */
export function formatOdds(chance: number, isSettled: boolean): string {
  if (isSettled && chance === 0) return "–";
  if (isSettled && chance === 1) return "100%";
  if (chance < 0.01) return "<1%";
  return chance > 0.99 ? ">99%" : percent(chance);
}

/** Gives the races that a season has odds for, the one to show on a phone first. */
export function oddsColumns(
  season: Pick<CompetitionFragment, "status" | "playoffTeams">,
  lines: StandingFragment[],
): OddsColumn[] {
  if (season.status !== "ACTIVE" || !lines.some(({ odds }) => odds)) return [];
  const division = lines.some((line) => line.division) ? [DIVISION] : [];
  return season.playoffTeams ? [PLAYOFFS, ...division, TITLE] : [TITLE, ...division];
}
