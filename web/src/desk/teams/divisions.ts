// Holds an arrangement of teams in divisions while it is edited.
import type { PlacedTeamFragment } from "#graphql";

const USUAL_NAMES = ["East", "West", "North", "South", "Central", "Coast", "Lakes", "Plains"];

export interface Arrangement {
  /** This is empty for a league without divisions. */
  names: string[];
  /** Gives the index in `names` for a team's id. A team that is missing has no division. */
  places: Record<string, number | undefined>;
}

export function arrangementOf(teams: PlacedTeamFragment[]): Arrangement {
  const names = [...new Set(teams.flatMap(({ division }) => division?.name ?? []))].sort();
  const places = teams.flatMap(({ id, division }) => (division ? [[id, names.indexOf(division.name)]] : []));
  return { names, places: Object.fromEntries(places) };
}

/** Splits the teams evenly among `count` divisions, which keep what `names` they have. One division is none. */
export function splitEvenly(teams: PlacedTeamFragment[], count: number, names: string[]): Arrangement {
  if (count < 2) return { names: [], places: {} };
  const unused = USUAL_NAMES.filter((name) => !names.includes(name));
  return {
    names: [...names, ...unused].slice(0, count),
    places: Object.fromEntries(teams.map(({ id }, index) => [id, Math.floor((index * count) / teams.length)])),
  };
}

/** Gives the name of a team's division, which is empty if it has none. */
export function divisionOf({ names, places }: Arrangement, teamId: string): string {
  const place = places[teamId];
  return place === undefined ? "" : (names[place]?.trim() ?? "");
}
