// Says in a sentence what a founder's answers will make.
import { countOf } from "@/format";
import type { Founding } from "./answers";

export function summaryOf({ answers, clubs, setting }: Founding): string {
  if (answers.start === "SHEETS") return "The league starts empty. Next, you import its teams, rosters and schedule.";
  if (answers.kind === "COLLECTING") return "You get a starter deck, and a link for your friends to join by.";

  const season = `a season of ${setting("season.games_a_team")} games`;
  const friends = "Friends can take a club over by your link.";
  if (answers.start === "REAL_CLUBS") return `You run one of ${clubs.length} real clubs for ${season}. ${friends}`;
  const rivals = countOf(answers.teams - 1, "computer club");
  return `You and ${rivals} draft ${setting("draft.rounds")} players each, and play ${season}. ${friends}`;
}
