// Says how a league's teams may be split into divisions.
import type { Choice } from "@/ui/fields";

const MOST_DIVISIONS = 8;

/** Gives the numbers of divisions that leave two teams in each. A league with one division has none to speak of. */
export function divisionCounts(teams: number): Choice<number>[] {
  const most = Math.min(Math.max(Math.floor(teams / 2), 1), MOST_DIVISIONS);
  return Array.from({ length: most }, (_, index) => ({ value: index + 1, label: index ? `${index + 1}` : "None" }));
}
