<script setup lang="ts">
// Shows brief notices, and makes one of each new notification.
import { X } from "@lucide/vue";
import { watch } from "vue";
import { useRoute } from "vue-router";
import { useViewer } from "@/account/viewer";
import { isAchievementOrLevelUp, pageOfNotification } from "@/inbox/links";
import { useToasts } from "./toasts";

const route = useRoute();
const viewer = useViewer();
const list = useToasts();

watch(
  () => viewer.latestNotification,
  (notification) => {
    if (!notification || [pageOfNotification(notification), "/inbox"].includes(route.path)) return;
    // A franchise's home has a button for the team's next game.
    if (notification.kind === "SCHEDULED" && route.path === "/" && viewer.team?.league.kind === "FRANCHISE") return;
    // A game shows these with its result, and keeps its last play uncovered.
    if (!(route.meta.isFullScreen && isAchievementOrLevelUp(notification))) {
      list.show(notification.message, pageOfNotification(notification));
    }
  },
);
// Notices from before a game would cover its field. The inbox still has them.
watch(
  () => route.meta.isFullScreen,
  (isFullScreen) => {
    if (!isFullScreen) return;
    for (const { id, to } of [...list.toasts]) if (to) list.dismiss(id);
  },
);
</script>

<template>
  <div
    role="status"
    aria-label="Notices"
    class="pointer-events-none fixed inset-x-3 top-18 z-40 ml-auto flex max-w-sm flex-col gap-2"
  >
    <div
      v-for="{ id, text, to } in list.toasts"
      :key="id"
      class="pointer-events-auto flex items-center rounded-xl bg-plate pl-4 text-sm text-white shadow-lg"
    >
      <RouterLink
        v-if="to"
        :to
        class="flex min-h-11 flex-1 items-center py-2 wrap-anywhere"
        @click="list.dismiss(id)"
        >{{ text }}</RouterLink
      >
      <p v-else class="flex-1 py-2">{{ text }}</p>
      <button class="button plain" aria-label="Dismiss" @click="list.dismiss(id)"><X class="size-4" /></button>
    </div>
  </div>
</template>
