// Holds the part of a chat that has been read, whose messages come by query and by subscription.
import { computed, ref, shallowRef } from "vue";
import { userId } from "@/api/tokens";

export interface NumberedMessage {
  number: number;
  revision?: number;
  text?: string | null;
  author: { id: string };
}

export function useMessages<Message extends NumberedMessage>() {
  const known = shallowRef<Message[]>([]);
  const seenUpTo = ref(0);
  const firstNumber = computed(() => known.value[0]?.number ?? 1);
  const lastNumber = computed(() => known.value.at(-1)?.number ?? 0);
  /** A deleted message keeps its number, and has no text. */
  const messages = computed(() => known.value.filter(({ text }) => text));

  /** Adds messages in any order. Of two with one number, the later revision stays. */
  function take(arrivals: Message[]): void {
    const byNumber = new Map(known.value.map((message) => [message.number, message]));
    for (const message of arrivals) {
      const held = byNumber.get(message.number);
      if ((held?.revision ?? 0) <= (message.revision ?? 0)) byNumber.set(message.number, message);
      if (message.author.id === userId.value) seenUpTo.value = Math.max(seenUpTo.value, message.number);
    }
    known.value = [...byNumber.values()].sort((a, b) => a.number - b.number);
  }

  function markSeen(): void {
    seenUpTo.value = lastNumber.value;
  }

  const unread = computed(() => messages.value.filter(({ number }) => number > seenUpTo.value).length);
  return { messages, firstNumber, lastNumber, unread, take, markSeen };
}
