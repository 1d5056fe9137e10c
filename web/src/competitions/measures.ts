// Names what a leaderboard can rank by, and writes its figures.
import type { LeaderMeasure } from "#graphql";
import { formatAverage, formatNumber, inningsPitched, percent } from "@/format";

const rate = (value: number): string => value.toFixed(2);

export const MEASURES: Record<LeaderMeasure, { label: string; format: (value: number) => string }> = {
  HITS: { label: "Hits", format: formatNumber },
  DOUBLES: { label: "Doubles", format: formatNumber },
  TRIPLES: { label: "Triples", format: formatNumber },
  HOME_RUNS: { label: "Home runs", format: formatNumber },
  RUNS_BATTED_IN: { label: "Runs batted in", format: formatNumber },
  WALKS: { label: "Walks", format: formatNumber },
  HIT_BY_PITCH: { label: "Hit by pitch", format: formatNumber },
  RUNS: { label: "Runs", format: formatNumber },
  STOLEN_BASES: { label: "Stolen bases", format: formatNumber },
  AVERAGE: { label: "Batting average", format: formatAverage },
  ON_BASE: { label: "On-base percentage", format: formatAverage },
  SLUGGING: { label: "Slugging", format: formatAverage },
  ON_BASE_PLUS_SLUGGING: { label: "OPS", format: formatAverage },
  STEAL_SUCCESS: { label: "Steal success", format: percent },
  OUTS_PITCHED: { label: "Innings pitched", format: inningsPitched },
  STRIKEOUTS_THROWN: { label: "Strikeouts", format: formatNumber },
  WINS: { label: "Wins", format: formatNumber },
  SAVES: { label: "Saves", format: formatNumber },
  EARNED_RUN_AVERAGE: { label: "ERA", format: rate },
  WHIP: { label: "WHIP", format: rate },
  STRIKEOUTS_PER_NINE: { label: "Strikeouts per nine", format: rate },
  WILD_PITCHES: { label: "Wild pitches", format: formatNumber },
  ASSISTS: { label: "Assists", format: formatNumber },
  ERRORS: { label: "Errors", format: formatNumber },
};
