// Shortens the words in which the server names a team's needs.
import { POSITIONS } from "@/cards/printed";
import { enumLabel } from "@/format";

const SHORT_NAMES = new Map(
  Object.entries(POSITIONS).map(([position, short]) => [enumLabel(position).toLowerCase(), short]),
).set("starter", "SP");

/** Gives "SS" for "shortstop". Words that it does not know stay as they are. */
export function shortNeed(need: string): string {
  return SHORT_NAMES.get(need) ?? need;
}
