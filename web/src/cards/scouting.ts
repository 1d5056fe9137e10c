// Arranges what a league's own service says of a player. Each service gives it a shape of its own.
import type { ScoutingEntryFragment, ScoutingSection } from "#graphql";
import { enumLabel } from "@/format";
import { groupBy } from "@/lists";

const SECTION_TITLES: Partial<Record<ScoutingSection, string>> = { SCOUTING_DATA: "Report" };

export interface ScoutingGroup {
  /** It is empty for the values that stand alone in their section. */
  title: string;
  rows: { label: string; text: string }[];
}

/** Writes `vs_left` and `vsLeft` as "Vs left". A stat's own spelling, such as `HR` or `wOBA`, stays. */
export function readableKey(key: string): string {
  const spaced = key
    .replaceAll("_", " ")
    .replace(/([a-z]{2})([A-Z][a-z])/g, (_, before: string, start: string) => `${before} ${start.toLowerCase()}`)
    .replace(/([a-z]{2})([A-Z])/g, "$1 $2")
    .trim();
  return spaced.replace(/^[a-z](?![A-Z])/, (letter) => letter.toUpperCase()) || key;
}

const groupKeyOf = ({ path }: ScoutingEntryFragment): string | undefined => (path.length > 1 ? path[0] : undefined);

function groupsOf(entries: ScoutingEntryFragment[]): ScoutingGroup[] {
  const groups = [...groupBy(entries, groupKeyOf)].map(([key, members]) => ({
    title: readableKey(key ?? ""),
    rows: members.map(({ path, text }) => {
      const ownKeys = key === undefined ? path : path.slice(1);
      return { label: ownKeys.map(readableKey).join(" · "), text };
    }),
  }));
  // After a titled group, the lone values would seem to belong to it.
  return groups.sort((one, other) => Number(!!one.title) - Number(!!other.title));
}

/** Groups entries by their section, and then by the first key of their path. */
export function scoutingSections(entries: ScoutingEntryFragment[]) {
  return [...groupBy(entries, ({ section }) => section)].map(([section, members]) => ({
    title: SECTION_TITLES[section] ?? enumLabel(section),
    entryCount: members.length,
    groups: groupsOf(members),
  }));
}
