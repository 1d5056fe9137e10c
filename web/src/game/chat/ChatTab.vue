<script setup lang="ts">
// Shows whichever of a game's two chats the viewer has, and lets a manager switch between them.
import { ref } from "vue";
import ViewTabs from "@/ui/ViewTabs.vue";
import type { Chat } from "./chat";
import ChatPanel from "./ChatPanel.vue";
import SpectatorPanel from "./SpectatorPanel.vue";
import type { SpectatorChat } from "./spectators";

const CHATS = [
  { value: false, label: "Managers" },
  { value: true, label: "Spectators" },
];

const { managers } = defineProps<{ managers: Chat | undefined; spectators: SpectatorChat }>();
const showsSpectators = ref(!managers);
</script>

<template>
  <ViewTabs v-if="managers && spectators.isOffered" v-model="showsSpectators" label="Chat" :options="CHATS" />
  <SpectatorPanel v-if="showsSpectators" :chat="spectators" class="min-h-36 flex-1" />
  <ChatPanel v-else-if="managers" :chat="managers" class="min-h-36 flex-1" />
</template>
