<script setup lang="ts">
// Shows a game's chat, and sends a message.
import { Send } from "@lucide/vue";
import { ref, useTemplateRef, watch } from "vue";
import { SayDocument } from "#graphql";
import { useAction } from "@/api/action";
import { userId } from "@/api/tokens";
import { keepDraft } from "@/drafts";
import ProblemList from "@/ui/ProblemList.vue";
import type { Chat } from "./chat";

const { chat } = defineProps<{ chat: Chat }>();
const text = ref("");
const action = useAction();
const log = useTemplateRef("log");
keepDraft(`chat ${chat.gameId}`, { text });

watch(
  [() => chat.messages, log],
  () => {
    chat.markSeen();
    log.value?.scrollTo({ top: log.value.scrollHeight });
  },
  { flush: "post" },
);

async function say(): Promise<void> {
  if (await action.run(SayDocument, { input: action.withIdempotencyKey({ gameId: chat.gameId, text: text.value }) })) {
    text.value = "";
  }
}
</script>

<template>
  <div class="panel flex flex-col gap-2 p-2">
    <div
      ref="log"
      role="log"
      aria-label="Messages"
      tabindex="0"
      class="flex min-h-0 flex-1 flex-col gap-1.5 overflow-y-auto text-sm"
    >
      <p v-if="!chat.messages.length" class="note m-auto">
        No messages yet. Only the two teams' managers can read this chat.
      </p>
      <p
        v-for="{ number, author, text: said } in chat.messages"
        :key="number"
        class="max-w-[85%] rounded-xl px-3 py-1.5"
        :class="author.id === userId ? 'self-end bg-primary text-white' : 'self-start bg-subtle'"
      >
        <b class="block text-xs">{{ author.displayName }}</b>{{ said }}
      </p>
    </div>
    <ProblemList :problems="action.problems" />
    <form class="flex gap-2" @submit.prevent="say">
      <input
        v-model="text"
        aria-label="Message"
        placeholder="Say something"
        required
        maxlength="500"
        autocomplete="off"
        class="input"
      />
      <button class="button primary" aria-label="Send"><Send class="size-5" /></button>
    </form>
  </div>
</template>
