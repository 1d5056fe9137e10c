// Names a franchise league's picks and players.
import type { FranchisePickFragment, PitcherRole, Position } from "#graphql";
import { POSITIONS } from "@/cards/printed";

interface Positioned {
  hitter?: { positions: { position: Position }[] } | null;
  pitcher?: { role: PitcherRole } | null;
}

const ROLES = { STARTER: "SP", RELIEVER: "RP", CLOSER: "CL" };

/** Gives "Year 2, round 3", and says whose the pick was if that is not the team with `holderId`. */
export function pickName({ year, round, number, originalTeam }: FranchisePickFragment, holderId?: string): string {
  const place = number ? ` (pick ${number})` : "";
  const origin = originalTeam.id === holderId ? "" : `, from ${originalTeam.name}`;
  return `Year ${year}, round ${round}${place}${origin}`;
}

/** Gives a player's first position or his role, such as "SS" or "SP". */
export function mainPosition({ hitter, pitcher }: Positioned): string {
  if (pitcher) return ROLES[pitcher.role];
  return POSITIONS[hitter?.positions[0]?.position ?? "DESIGNATED_HITTER"];
}
