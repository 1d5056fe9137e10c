// Reads the stats page's choices from its URL, and turns them into the page's query and its CSV link.
import type { LocationQuery } from "vue-router";
import type {
  GameFilter,
  GameMode,
  LeaderKind,
  LeagueFragment,
  SortDirection,
  StatColumn,
  StatsPageQueryVariables,
} from "#graphql";
import { playerKindOf } from "@/competitions/leaders";
import { BATTING_LINE, FIELDING_LINE, PITCHING_LINE } from "../tables/columns";
import { ALL_TIME } from "../url-choice";

export const TABLES = ["batting", "pitching", "fielding", "games"] as const;
const STAGES = ["schedule", "playoffs", "both"] as const;
const MODES: GameMode[] = ["LIVE", "ASYNC", "VS_AI"];
const KINDS: LeaderKind[] = ["CARD", "TEMPLATE", "TEAM"];

type Table = (typeof TABLES)[number];
export type Stage = (typeof STAGES)[number];

const SORTS: Record<Table, { columns: { sortBy: StatColumn | undefined }[]; usual: StatColumn }> = {
  batting: { columns: BATTING_LINE, usual: "ON_BASE_PLUS_SLUGGING" },
  pitching: { columns: PITCHING_LINE, usual: "EARNED_RUN_AVERAGE" },
  fielding: { columns: FIELDING_LINE, usual: "ASSISTS" },
  games: { columns: [], usual: "GAMES" },
};
const LOWEST_IS_BEST: StatColumn[] = ["EARNED_RUN_AVERAGE", "WHIP"];

export interface Choices {
  table: Table;
  of: LeaderKind;
  /** This is a season's or a tournament's id, or `ALL_TIME`. */
  season: string;
  stage: Stage;
  team: string;
  /** Without this, a rate ranks only those who qualify. */
  everyone: boolean;
  sort: StatColumn;
  direction: SortDirection;
  opponent: string;
  mode: GameMode | "";
  /** These are the first and the last day of a search, as YYYY-MM-DD. */
  from: string;
  until: string;
}

export function bestFirst(column: StatColumn): SortDirection {
  return LOWEST_IS_BEST.includes(column) ? "ASCENDING" : "DESCENDING";
}

/** Whatever the URL leaves out, or has wrong, gets its usual value. */
export function readChoices(
  query: LocationQuery,
  league: LeagueFragment,
  currentSeasonId: string | undefined,
): Choices {
  const text = (name: string): string => (typeof query[name] === "string" ? query[name] : "");
  const oneOf = <Value>(name: string, values: readonly Value[]) => values.find((value) => value === text(name));
  const day = (name: string): string =>
    /^\d{4}-\d\d-\d\d$/.test(text(name)) && Date.parse(text(name)) ? text(name) : "";

  const table = oneOf("table", TABLES) ?? "batting";
  const isSearch = table === "games";
  const season = text("season") || (isSearch ? undefined : currentSeasonId) || ALL_TIME;
  const sortable = SORTS[table].columns.map(({ sortBy }) => sortBy);
  const sort = oneOf("sort", sortable) ?? SORTS[table].usual;
  return {
    table,
    of: oneOf("of", KINDS) ?? playerKindOf(league),
    season,
    stage: oneOf("stage", STAGES) ?? (isSearch || season === ALL_TIME ? "both" : "schedule"),
    team: text("team"),
    everyone: text("everyone") === "true",
    sort,
    direction: oneOf<SortDirection>("direction", ["ASCENDING", "DESCENDING"]) ?? bestFirst(sort),
    opponent: text("opponent"),
    mode: oneOf("mode", MODES) ?? "",
    from: day("from"),
    until: day("until"),
  };
}

/** Gives the time at which a day, or one some days after it, begins by the reader's clock. */
function startOf(day: string, daysLater = 0): string | undefined {
  if (!day) return undefined;
  const time = new Date(`${day}T00:00`);
  time.setDate(time.getDate() + daysLater);
  return time.toISOString();
}

function filterOf(choices: Choices): GameFilter {
  const games = {
    competitionId: choices.season === ALL_TIME ? undefined : choices.season,
    isPlayoff: choices.stage === "both" ? undefined : choices.stage === "playoffs",
  };
  if (choices.table !== "games") return games;
  return {
    ...games,
    teamId: choices.team || undefined,
    opponentTeamId: choices.opponent || undefined,
    mode: choices.mode || undefined,
    from: startOf(choices.from),
    until: startOf(choices.until, 1),
  };
}

export function variablesOf(slug: string, choices: Choices): StatsPageQueryVariables {
  return {
    slug,
    filter: filterOf(choices),
    withoutBatting: choices.table !== "batting",
    withPitching: choices.table === "pitching",
    withFielding: choices.table === "fielding",
    withGames: choices.table === "games",
    sortBy: choices.sort,
    direction: choices.direction,
    of: choices.of,
    forTeamId: choices.team || undefined,
    withPlayoffs: choices.stage === "both",
    minimum: choices.everyone ? 0 : undefined,
  };
}

/** Gives the link to a file of the same games. It has every row, whoever qualifies. */
export function csvPath(slug: string, choices: Choices): string {
  const filter = filterOf(choices);
  const isSearch = choices.table === "games";
  const parts = {
    competition: filter.competitionId,
    playoffs: filter.isPlayoff?.toString(),
    team: filter.teamId,
    opponent: filter.opponentTeamId,
    for_team: isSearch ? undefined : choices.team,
    mode: filter.mode?.toLowerCase(),
    from: filter.from,
    until: filter.until,
    of: isSearch ? undefined : `${choices.of.toLowerCase()}s`,
  };
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(parts)) {
    if (value) search.set(name, value);
  }
  return `/export/leagues/${slug}/${choices.table}.csv?${search}`;
}
