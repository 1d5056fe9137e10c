<script setup lang="ts">
// Shows a game's chat in its lobby.
import { useChat } from "@/game/chat/chat";
import ChatPanel from "@/game/chat/ChatPanel.vue";

const { gameId } = defineProps<{ gameId: string }>();
const chat = useChat(gameId);
</script>

<template>
  <ChatPanel :chat class="h-56" />
</template>
