// Marks notifications as read without a visit to the inbox.
import { useDocumentVisibility } from "@vueuse/core";
import { watch } from "vue";
import { InboxDocument, MarkReadDocument, type NotificationKind } from "#graphql";
import { useViewer } from "@/account/viewer";
import { fetchQuery, mutate } from "@/api/client";
import { pageOfNotification } from "./links";

/** These lead to a team's page, which does not say what happened. */
const NOT_ON_ITS_PAGE: NotificationKind[] = [
  "GRANT",
  "CARD_MOVED",
  "MANAGER_CHANGED",
  "TEAM_CHANGED",
  "ROSTER_CHANGED",
];

/**
 * Marks as read any notification about what is on the screen, which also keeps it from being sent by Discord or email.
 */
export function useMarkReadWhileShown(subjectId: string): void {
  const viewer = useViewer();
  const visibility = useDocumentVisibility();

  async function markRead(): Promise<void> {
    if (!viewer.user?.unread.totalCount || visibility.value !== "visible") return;
    const { data } = await fetchQuery(InboxDocument, { unreadOnly: true });
    const seen = data?.viewer?.notifications.nodes.filter(
      (notification) =>
        pageOfNotification(notification).endsWith(`/${subjectId}`) && !NOT_ON_ITS_PAGE.includes(notification.kind),
    );
    if (!seen?.length) return;
    await mutate(MarkReadDocument, { notificationIds: seen.map(({ id }) => id) });
  }

  watch([() => viewer.user?.unread.totalCount, visibility], markRead, { immediate: true });
}
