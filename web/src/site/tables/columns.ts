// Lists the columns of each table of stats. The rates come early, since a phone shows only the first few columns.
import type {
  BattingCountsFragment,
  BattingGameFragment,
  BattingLineFragment,
  BattingSplitFragment,
  FieldingLineFragment,
  PitchingCountsFragment,
  PitchingGameFragment,
  PitchingLineFragment,
  PitchingSplitFragment,
  StatColumn,
} from "#graphql";
import { formatAverage, formatNumber, inningsPitched } from "@/format";
import { formatChange } from "../figures";

export interface Column<Stats> {
  label: string;
  /** This spells the label out. */
  title: string;
  /** The server cannot sort by a column that has none. */
  sortBy: StatColumn | undefined;
  text: (stats: Stats) => string;
}

/** Gives a function that makes the columns of one shape of stats. */
function columnsOf<Stats>() {
  return function column(
    label: string,
    title: string,
    sortBy: StatColumn | undefined,
    read: (stats: Stats) => number | null | undefined,
    format = formatNumber,
  ): Column<Stats> {
    function text(stats: Stats): string {
      const value = read(stats);
      return typeof value === "number" ? format(value) : "–";
    }
    return { label, title, sortBy, text };
  };
}

const whole = (value: number): string => value.toFixed(0);
const tenths = (value: number): string => value.toFixed(1);
const hundredths = (value: number): string => value.toFixed(2);
const wins = (value: number): string => formatChange(value, 2);

const battingCount = columnsOf<BattingCountsFragment>();
const battingRate = columnsOf<BattingSplitFragment>();
const battingGame = columnsOf<BattingGameFragment>();
const battingLine = columnsOf<BattingLineFragment>();

const PLATE_APPEARANCES = battingCount(
  "PA",
  "Plate appearances",
  "PLATE_APPEARANCES",
  ({ batting }) => batting.plateAppearances,
);
const BATTING_COUNTS = [
  battingCount("AB", "At bats", "AT_BATS", ({ batting }) => batting.atBats),
  battingCount("H", "Hits", "HITS", ({ batting }) => batting.hits),
  battingCount("2B", "Doubles", "DOUBLES", ({ batting }) => batting.doubles),
  battingCount("3B", "Triples", "TRIPLES", ({ batting }) => batting.triples),
  battingCount("HR", "Home runs", "HOME_RUNS", ({ batting }) => batting.homeRuns),
  battingCount("RBI", "Runs batted in", "RUNS_BATTED_IN", ({ batting }) => batting.runsBattedIn),
  battingCount("BB", "Walks", "WALKS", ({ batting }) => batting.walks),
  battingCount("SO", "Strikeouts", "STRIKEOUTS", ({ batting }) => batting.strikeouts),
];
const RUNNING = [
  battingGame("R", "Runs", "RUNS", ({ running }) => running.runs),
  battingGame("SB", "Stolen bases", "STOLEN_BASES", ({ running }) => running.stolenBases),
];
const BATTING_RATES = [
  battingRate("AVG", "Batting average", "AVERAGE", ({ batting }) => batting.average, formatAverage),
  battingRate("OBP", "On-base percentage", "ON_BASE", ({ batting }) => batting.onBase, formatAverage),
  battingRate("SLG", "Slugging", "SLUGGING", ({ batting }) => batting.slugging, formatAverage),
  battingRate(
    "OPS",
    "On-base plus slugging",
    "ON_BASE_PLUS_SLUGGING",
    ({ batting }) => batting.onBasePlusSlugging,
    formatAverage,
  ),
];
const BATTING_IMPACT = battingGame(
  "WPA",
  "Win probability added, beyond an average player",
  "BATTING_WIN_PROBABILITY_ADDED",
  ({ battingImpact }) => battingImpact.winProbabilityAdded,
  wins,
);

export const BATTING_SPLIT: Column<BattingSplitFragment>[] = [PLATE_APPEARANCES, ...BATTING_RATES, ...BATTING_COUNTS];
export const BATTING_GAME: Column<BattingGameFragment>[] = [...BATTING_COUNTS, ...RUNNING, BATTING_IMPACT];
export const BATTING_LINE: Column<BattingLineFragment>[] = [
  PLATE_APPEARANCES,
  ...BATTING_RATES,
  battingLine(
    "OPS+",
    "OPS against the league's, where 100 is average",
    undefined,
    (stats) => stats.onBasePlusSluggingPlus,
    whole,
  ),
  battingLine("G", "Games", "GAMES", ({ games }) => games),
  ...BATTING_COUNTS,
  ...RUNNING,
  BATTING_IMPACT,
];

const pitchingCount = columnsOf<PitchingCountsFragment>();
const pitchingRate = columnsOf<PitchingSplitFragment>();
const pitchingGame = columnsOf<PitchingGameFragment>();
const pitchingLine = columnsOf<PitchingLineFragment>();

const DECISIONS = [
  pitchingGame("W", "Wins", "WINS", ({ pitching }) => pitching.wins),
  pitchingGame("L", "Losses", "LOSSES", ({ pitching }) => pitching.losses),
  pitchingGame("SV", "Saves", "SAVES", ({ pitching }) => pitching.saves),
];
const INNINGS = pitchingCount("IP", "Innings pitched", "OUTS_PITCHED", ({ pitching }) => pitching.outs, inningsPitched);
const PITCHING_COUNTS = [
  pitchingCount("H", "Hits allowed", "HITS_ALLOWED", ({ pitching }) => pitching.hits),
  pitchingCount("R", "Runs allowed", "RUNS_ALLOWED", ({ pitching }) => pitching.runs),
  pitchingCount("ER", "Earned runs", "EARNED_RUNS", ({ pitching }) => pitching.earnedRuns),
  pitchingCount("HR", "Home runs allowed", "HOME_RUNS_ALLOWED", ({ pitching }) => pitching.homeRuns),
  pitchingCount("BB", "Walks allowed", "WALKS_ALLOWED", ({ pitching }) => pitching.walks),
  pitchingCount("SO", "Strikeouts", "STRIKEOUTS_THROWN", ({ pitching }) => pitching.strikeouts),
  pitchingCount("BF", "Batters faced", "BATTERS_FACED", ({ pitching }) => pitching.battersFaced),
];
const PITCHING_RATES = [
  pitchingRate(
    "ERA",
    "Earned run average",
    "EARNED_RUN_AVERAGE",
    ({ pitching }) => pitching.earnedRunAverage,
    hundredths,
  ),
  pitchingRate("WHIP", "Walks and hits an inning", "WHIP", ({ pitching }) => pitching.whip, hundredths),
  pitchingRate(
    "SO/9",
    "Strikeouts for nine innings",
    "STRIKEOUTS_PER_NINE",
    ({ pitching }) => pitching.strikeoutsPerNine,
    tenths,
  ),
];
const PITCHING_IMPACT = pitchingGame(
  "WPA",
  "Win probability added, beyond an average player",
  "PITCHING_WIN_PROBABILITY_ADDED",
  ({ pitchingImpact }) => pitchingImpact.winProbabilityAdded,
  wins,
);

export const PITCHING_SPLIT: Column<PitchingSplitFragment>[] = [INNINGS, ...PITCHING_RATES, ...PITCHING_COUNTS];
export const PITCHING_GAME: Column<PitchingGameFragment>[] = [
  INNINGS,
  ...PITCHING_COUNTS,
  ...DECISIONS,
  PITCHING_IMPACT,
];
export const PITCHING_LINE: Column<PitchingLineFragment>[] = [
  INNINGS,
  ...PITCHING_RATES,
  pitchingLine(
    "ERA+",
    "ERA against the league's, where 100 is average and higher is better",
    undefined,
    (stats) => stats.earnedRunAveragePlus,
    whole,
  ),
  ...DECISIONS,
  pitchingLine("G", "Times on the mound", "GAMES_PITCHED", ({ pitching }) => pitching.appearances),
  pitchingLine("GS", "Games started", "GAMES_STARTED", ({ pitching }) => pitching.starts),
  ...PITCHING_COUNTS,
  PITCHING_IMPACT,
];

const fieldingLine = columnsOf<FieldingLineFragment>();

export const FIELDING_LINE: Column<FieldingLineFragment>[] = [
  fieldingLine("G", "Games", "GAMES", ({ games }) => games),
  fieldingLine("PO", "Putouts", "PUTOUTS", ({ fielding }) => fielding.putouts),
  fieldingLine("A", "Assists", "ASSISTS", ({ fielding }) => fielding.assists),
  fieldingLine("E", "Errors", "ERRORS", ({ fielding }) => fielding.errors),
  fieldingLine("DP", "Double plays", "DOUBLE_PLAYS_TURNED", ({ fielding }) => fielding.doublePlays),
  fieldingLine("PB", "Passed balls", "PASSED_BALLS", ({ fielding }) => fielding.passedBalls),
  fieldingLine(
    "FPCT",
    "Fielding percentage",
    "FIELDING_PERCENTAGE",
    ({ fielding }) => fielding.fieldingPercentage,
    formatAverage,
  ),
];
