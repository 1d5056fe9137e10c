// Says who stands in a row of a leaderboard.
import type { LeaderKind, LeaderNameFragment, LeagueKind } from "#graphql";

/** Gives the id and the name of the card, the printed player or the team that is ranked. */
export function identify({ card, template, team }: LeaderNameFragment): { id: string; name: string } {
  if (card) return { id: card.id, name: card.template.name };
  const { id, name } = template ?? team ?? { id: "", name: "" };
  return { id, name };
}

/** Names the teams that he played for in the games that count, which may not have him now. */
export function describeTeams({ playedFor }: LeaderNameFragment): string {
  return playedFor.map((team) => (playedFor.length > 1 ? team.abbreviation : team.name)).join(", ");
}

/** A franchise's player gets a new card each time that he is signed, so his lines are kept by his template. */
export function playerKindOf(league: { kind: LeagueKind }): LeaderKind {
  return league.kind === "FRANCHISE" ? "TEMPLATE" : "CARD";
}
