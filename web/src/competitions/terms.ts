// Puts a competition's terms into words.
import type { CompetitionFragment } from "#graphql";
import { countOf, enumLabel, formatDayAndTime, formatNumber } from "@/format";
import { MODES } from "@/play/names";

/** Gives a line such as "Dynasty · Season of 8 teams · over days · 2 days to play each game · from Apr 5". */
export function describeTerms(competition: CompetitionFragment): string {
  const { league, kind, status, teams, mode, hoursPerGame: hours, startsAt } = competition;
  const time = hours % 24 ? countOf(hours, "hour") : countOf(hours / 24, "day");
  const isInWeeks = kind === "SEASON" && league.kind === "FRANCHISE";
  const pace = [
    MODES[mode].toLowerCase(),
    `${time} to play each ${isInWeeks ? "week's games" : "game"}`,
    `from ${formatDayAndTime(startsAt)}`,
  ];
  return [league.name, `${enumLabel(kind)} of ${teams.length} teams`, ...(status === "DRAFT" ? [] : pace)].join(" · ");
}

/** Lists the rules that a competition has in place of its league's. */
export function describeOwnRules({ rules }: CompetitionFragment): string[] {
  const { pointsCap, highestRarity, innings } = rules ?? {};
  const phrases = [];
  if (pointsCap) phrases.push(`decks of up to ${formatNumber(pointsCap)} points`);
  if (highestRarity) phrases.push(`no card rarer than ${enumLabel(highestRarity).toLowerCase()}`);
  if (innings) phrases.push(`games of ${countOf(innings, "inning")}`);
  return phrases;
}
