// Prepares the entries of a log for its list.
import type { LogEntryFragment } from "#graphql";
import { pageOfId } from "@/pages";

export type LogRow = LogEntryFragment & { id: string; page: string | undefined };

/** Gives each entry the id that a list needs, and the page of whatever it is about. */
export function logRows(entries: LogEntryFragment[]): LogRow[] {
  return entries.map((entry, index) => ({
    ...entry,
    id: `${entry.createdAt} ${index}`,
    page: pageOfId(entry.subjectId),
  }));
}
