// Prepares the entries of a log for its list.
import type { AdminAction, LogEntryFragment } from "#graphql";
import { enumLabel } from "@/format";
import { pageOfId } from "@/pages";

/** Each of these stands for several deeds, such as a mute and its lifting, so it is named by its subject. */
const ACTION_LABELS: Partial<Record<AdminAction, string>> = {
  POST_NEWS: "League news",
  MODERATE_CHAT: "Chat moderation",
  SET_NOTICE: "Operator's notice",
  SET_UP_DISCORD: "Discord set-up",
  SET_WEBHOOK: "Webhooks",
};

export const actionLabel = (action: AdminAction): string => ACTION_LABELS[action] ?? enumLabel(action);

export type LogRow = LogEntryFragment & { id: string; page: string | undefined };

/** Gives each entry the id that a list needs, and the page of whatever it is about. */
export function logRows(entries: LogEntryFragment[]): LogRow[] {
  return entries.map((entry, index) => ({
    ...entry,
    id: `${entry.createdAt} ${index}`,
    page: pageOfId(entry.subjectId),
  }));
}
