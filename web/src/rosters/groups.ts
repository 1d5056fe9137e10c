// Sorts a team's players into the lists that its roster shows.
import type { RosterFragment, RosterPlayerFragment } from "#graphql";
import { POSITIONS } from "@/cards/printed";
import { mainPosition } from "@/franchise/names";
import { playersOf } from "./roster";

export interface Group {
  title: string;
  /** Each player has a short label, such as his position. */
  entries: { player: RosterPlayerFragment; label: string }[];
  /** A list with a limit says how full it is. */
  places?: number;
}

const isPitcher = ({ card }: RosterPlayerFragment): boolean => !!card.template.pitcher;
const isHitter = (player: RosterPlayerFragment): boolean => !isPitcher(player);

function group(title: string, players: RosterPlayerFragment[], places?: number): Group {
  return { title, places, entries: players.map((player) => ({ player, label: mainPosition(player.card.template) })) };
}

/** Only a team's GM is told its lineup and its rotation. Anyone else sees its active hitters and pitchers. */
export function rosterGroups(team: RosterFragment): Record<"hitters" | "pitchers" | "others", Group[]> {
  const { franchise } = team.league;
  const players = playersOf(team);
  if (franchise?.phase === "DRAFT") {
    return {
      hitters: [group("Hitters", players.filter(isHitter))],
      pitchers: [group("Pitchers", players.filter(isPitcher))],
      others: [],
    };
  }

  const withStatus = (wanted: RosterPlayerFragment["status"]) => players.filter(({ status }) => status === wanted);
  const active = withStatus("ACTIVE");
  const others = [
    group("Reserve", withStatus("RESERVE"), franchise?.reservePlaces),
    group("Injured", withStatus("INJURED"), franchise?.injuredPlaces),
  ];
  const { deck, rotation: starters } = team.roster ?? {};
  if (!deck || !starters) {
    return {
      hitters: [group("Hitters", active.filter(isHitter))],
      pitchers: [group("Pitchers", active.filter(isPitcher))],
      others,
    };
  }

  const withCard = (id: string) => active.filter(({ card }) => card.id === id);
  const lineup = deck.lineup.flatMap(({ card, position }) =>
    withCard(card.id).map((player) => ({ player, label: POSITIONS[position] })),
  );
  const rotation = starters.flatMap(({ id }, turn) => withCard(id).map((player) => ({ player, label: `${turn + 1}` })));
  const rest = active.filter((player) => ![...lineup, ...rotation].some((entry) => entry.player === player));
  return {
    hitters: [{ title: "Lineup", entries: lineup }, group("Bench", rest.filter(isHitter))],
    pitchers: [{ title: "Rotation", entries: rotation }, group("Bullpen", rest.filter(isPitcher))],
    others,
  };
}
