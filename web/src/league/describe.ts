// Sums a league up in a line.
import type { LeagueFragment } from "#graphql";
import { countOf, enumLabel } from "@/format";

export function describeLeague(league: LeagueFragment): string {
  const parts = [
    enumLabel(league.kind),
    league.cardSet.name,
    countOf(league.gameRules.innings, "inning"),
    league.admission === "OPEN" ? "open to all" : "by invitation",
    league.requiresDiscord && "needs Discord",
  ];
  return parts.filter(Boolean).join(" · ");
}
