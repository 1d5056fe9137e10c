<script setup lang="ts">
// Shows the tabs of the admin's screen, and the page that is picked.
import { computed } from "vue";
import { useViewer } from "@/account/viewer";
import EmptyState from "@/ui/EmptyState.vue";
import PageTabs from "@/ui/PageTabs.vue";
import AdminLogPart from "./AdminLogPart.vue";
import BansPart from "./BansPart.vue";
import FailedJobsPart from "./FailedJobsPart.vue";
import NoticePart from "./NoticePart.vue";

const PARTS = [
  { path: "", label: "Bans", page: BansPart },
  { path: "jobs", label: "Failed jobs", page: FailedJobsPart },
  { path: "notice", label: "Notice", page: NoticePart },
  { path: "log", label: "Log", page: AdminLogPart },
];

const { part = "" } = defineProps<{ part?: string }>();
const viewer = useViewer();
const shown = computed(() => PARTS.find(({ path }) => path === part));
const tabs = computed(() => [
  ...PARTS.map(({ path, label }) => ({ label, to: path ? `/admin/${path}` : "/admin", isCurrent: path === part })),
  { label: "Activity", to: "/activity", isCurrent: false },
]);
</script>

<template>
  <h1 class="title">Admin</h1>
  <EmptyState v-if="!viewer.user?.isAdmin" text="This page is for the admins of this server." />
  <template v-else>
    <PageTabs label="Admin" :tabs />
    <component :is="shown.page" v-if="shown" />
    <EmptyState v-else text="There is no such page." />
  </template>
</template>
