// Puts a player's game into words.
import type { GameLineFragment } from "#graphql";
import { inningsPitched } from "@/format";

/** Gives "at Herons" or "vs Herons". */
export function describeOpponent({ side, opponent }: GameLineFragment): string {
  return `${side === "HOME" ? "vs" : "at"} ${opponent?.name ?? "the computer"}`;
}

/** Gives "W 5–3", with his own side's runs first. */
export function describeResult({ side, result }: GameLineFragment): string {
  const { home, away } = result.score;
  const runs = side === "HOME" ? `${home}–${away}` : `${away}–${home}`;
  return `${result.winner === side ? "W" : "L"} ${runs}`;
}

/** Gives "3 for 4, 2 HR, 5 RBI". */
export function describeBatting({ stats: { batting, running } }: GameLineFragment): string {
  const counts = {
    HR: batting.homeRuns,
    "3B": batting.triples,
    "2B": batting.doubles,
    RBI: batting.runsBattedIn,
    BB: batting.walks,
    SB: running.stolenBases,
  };
  const feats = Object.entries(counts).flatMap(([label, count]) => (count ? `${count} ${label}` : []));
  return [`${batting.hits} for ${batting.atBats}`, ...feats].join(", ");
}

/** Gives "7.0 IP, 3 H, 0 ER, 9 SO". */
export function describePitching({ stats: { pitching } }: GameLineFragment): string {
  return `${inningsPitched(pitching.outs)} IP, ${pitching.hits} H, ${pitching.earnedRuns} ER, ${pitching.strikeouts} SO`;
}
