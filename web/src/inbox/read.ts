import { useDocumentVisibility } from "@vueuse/core";
import { watch } from "vue";
import { InboxDocument, MarkReadDocument } from "#graphql";
import { useViewer } from "@/account/viewer";
import { client } from "@/api/client";
import { pageOf } from "./links";

/** News of what is on the screen has been read, which also keeps it from being sent by Discord or email. */
export function useReadOnSight(subjectId: string): void {
  const [viewer, visibility] = [useViewer(), useDocumentVisibility()];

  async function markRead(): Promise<void> {
    if (!viewer.user?.unread.totalCount || visibility.value !== "visible") return;
    const { data } = await client.query(InboxDocument, { unreadOnly: true });
    const seen = data?.viewer?.notifications.nodes.find((news) => pageOf(news).endsWith(`/${subjectId}`));
    if (!seen) return;
    await client.mutation(MarkReadDocument, { notificationIds: [seen.id] });
    await viewer.load.reload();
  }

  watch([() => viewer.user?.unread.totalCount, visibility], markRead, { immediate: true });
}
