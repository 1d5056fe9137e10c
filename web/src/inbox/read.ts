import { useDocumentVisibility } from "@vueuse/core";
import { watch } from "vue";
import { InboxDocument, MarkReadDocument, type NotificationKind } from "#graphql";
import { useViewer } from "@/account/viewer";
import { fetchQuery, mutate } from "@/api/client";
import { pageOf } from "./links";

/** These lead to a team's page, which does not say what happened. */
const NOT_ON_ITS_PAGE: NotificationKind[] = ["GRANT", "CARD_MOVED", "MANAGER_CHANGED", "TEAM_CHANGED"];

/** News of what is on the screen has been read, which also keeps it from being sent by Discord or email. */
export function useReadOnSight(subjectId: string): void {
  const [viewer, visibility] = [useViewer(), useDocumentVisibility()];

  async function markRead(): Promise<void> {
    if (!viewer.user?.unread.totalCount || visibility.value !== "visible") return;
    const { data } = await fetchQuery(InboxDocument, { unreadOnly: true });
    const seen = data?.viewer?.notifications.nodes.filter(
      (news) => pageOf(news).endsWith(`/${subjectId}`) && !NOT_ON_ITS_PAGE.includes(news.kind),
    );
    if (!seen?.length) return;
    await mutate(MarkReadDocument, { notificationIds: seen.map(({ id }) => id) });
  }

  watch([() => viewer.user?.unread.totalCount, visibility], markRead, { immediate: true });
}
