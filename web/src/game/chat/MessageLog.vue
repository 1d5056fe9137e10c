<script setup lang="ts">
// Scrolls through a chat's messages, which its slot draws, and keeps the newest in sight.
import { useResizeObserver } from "@vueuse/core";
import { useTemplateRef, watch } from "vue";
import { userId } from "@/api/tokens";
import type { Chat } from "./chat";
import type { SpectatorChat } from "./spectators";

/** A reader who has scrolled back further than this is left where they are. */
const NEAR_THE_END_PX = 160;

const { chat } = defineProps<{ chat: Chat | SpectatorChat; empty: string }>();
const log = useTemplateRef("log");
let isAtTheEnd = true;

function noteScroll(): void {
  if (!log.value) return;
  const { scrollHeight, scrollTop, clientHeight } = log.value;
  isAtTheEnd = scrollHeight - scrollTop - clientHeight < NEAR_THE_END_PX;
}

function scrollToTheEnd(): void {
  log.value?.scrollTo({ top: log.value.scrollHeight });
}

// The panels around the log can arrive after its messages, and take some of its height.
useResizeObserver(log, () => {
  if (isAtTheEnd) scrollToTheEnd();
});

watch(
  [() => chat.lastNumber, log],
  () => {
    chat.markSeen();
    const isOwn = chat.messages.at(-1)?.author.id === userId.value;
    if (isAtTheEnd || isOwn) scrollToTheEnd();
  },
  { flush: "post" },
);
</script>

<template>
  <div
    ref="log"
    role="log"
    aria-label="Messages"
    tabindex="0"
    class="relative flex min-h-0 flex-1 flex-col gap-1.5 overflow-y-auto text-sm *:shrink-0"
    @scroll="noteScroll"
  >
    <button v-if="chat.firstNumber > 1" class="button plain self-center" @click="chat.loadEarlier">
      Show earlier messages
    </button>
    <p v-else-if="!chat.messages.length" class="note m-auto text-center">{{ empty }}</p>
    <slot />
  </div>
</template>
