<script setup lang="ts">
// Shows the chat of a game's managers.
import { userId } from "@/api/tokens";
import type { Chat } from "./chat";
import MessageForm from "./MessageForm.vue";
import MessageLog from "./MessageLog.vue";

defineProps<{ chat: Chat }>();
</script>

<template>
  <div class="panel flex flex-col gap-2 p-2">
    <MessageLog :chat empty="No messages yet. Only the two teams' managers can read this chat.">
      <p
        v-for="{ number, author, text } in chat.messages"
        :key="number"
        class="max-w-[85%] rounded-xl px-3 py-1.5"
        :class="author.id === userId ? 'self-end bg-primary text-white' : 'self-start bg-subtle'"
      >
        <b class="block text-xs">{{ author.displayName }}</b>{{ text }}
      </p>
    </MessageLog>
    <MessageForm :game-id="chat.gameId" audience="managers" />
  </div>
</template>
