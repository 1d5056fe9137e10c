// Follows a game's chat, and counts the unread messages.
import { computed, reactive, ref, shallowRef } from "vue";
import { ChatDocument, type ChatSubscription } from "#graphql";
import { useSubscription } from "@/api/socket";
import { userId } from "@/api/tokens";

export function useChat(gameId: string) {
  const messages = shallowRef<ChatSubscription["gameChat"][]>([]);
  const seenUpTo = ref(0);
  const last = computed(() => messages.value.at(-1)?.number ?? 0);

  useSubscription(
    ChatDocument,
    () => ({ id: gameId, after: last.value }),
    ({ gameChat: message }) => {
      if (message.number <= last.value) return;
      messages.value = [...messages.value, message];
      if (message.author.id === userId.value) seenUpTo.value = message.number;
    },
  );

  function markSeen(): void {
    seenUpTo.value = last.value;
  }

  return reactive({ gameId, messages, markSeen, unread: computed(() => last.value - seenUpTo.value) });
}

export type Chat = ReturnType<typeof useChat>;
