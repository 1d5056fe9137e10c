<script setup lang="ts">
// Lists the user's notifications, and marks them as read.
import { InboxDocument, MarkReadDocument, type NotificationFragment } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useAction } from "@/api/action";
import { usePages } from "@/api/queries";
import { timeAgo } from "@/format";
import AppointmentList from "@/teams/AppointmentList.vue";
import PagedList from "@/ui/PagedList.vue";
import ProblemList from "@/ui/ProblemList.vue";
import { notificationLabel } from "./kinds";
import { pageOfNotification } from "./links";

const viewer = useViewer();
const action = useAction();
const inbox = usePages(
  InboxDocument,
  () => ({}),
  (data) => data.viewer?.notifications,
);

async function markRead(notificationIds?: string[]): Promise<void> {
  await action.run(MarkReadDocument, { notificationIds });
}

function open({ id, isRead }: NotificationFragment): void {
  if (!isRead) markRead([id]);
}
</script>

<template>
  <div class="mx-auto flex w-full max-w-2xl flex-col gap-3">
    <div class="flex items-center gap-4">
      <h1 class="title flex-1">Inbox</h1>
      <button v-if="viewer.user?.unread.totalCount" class="link" @click="markRead()">Mark all read</button>
      <RouterLink to="/settings" class="link">Preferences</RouterLink>
    </div>
    <ProblemList :problems="action.problems" />
    <AppointmentList />
    <PagedList v-slot="{ item }" :of="inbox" empty="No news. Challenges, turns, sales and offers arrive here.">
      <RouterLink :to="pageOfNotification(item)" class="row" @click="open(item)">
        <span class="size-2.5 shrink-0 rounded-full" :class="{ 'bg-bad-fill': !item.isRead }"
          ><span v-if="!item.isRead" class="sr-only">Unread: </span></span
        >
        <span class="min-w-0 flex-1 wrap-anywhere *:block">
          <span :class="{ 'font-semibold': !item.isRead }">{{ item.message }}</span>
          <span class="text-xs text-muted">{{ notificationLabel(item.kind) }} · {{ timeAgo(item.createdAt) }}</span>
          <span v-if="item.isDirectMessageRefused" class="text-xs text-bad"
            >Discord refused the direct message. Check your privacy settings there.</span
          >
        </span>
      </RouterLink>
    </PagedList>
  </div>
</template>
