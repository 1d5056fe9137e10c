<script setup lang="ts">
// Shows the chat of a game's spectators.
import { Ellipsis } from "@lucide/vue";
import { computed, shallowRef } from "vue";
import { useRoute } from "vue-router";
import type { SpectatorMessageFragment } from "#graphql";
import { useViewer } from "@/account/viewer";
import { userId } from "@/api/tokens";
import ManagerInitial from "@/managers/ManagerInitial.vue";
import { signInAndReturn } from "@/router";
import { managerPath } from "@/site/links";
import { useGameView } from "../view";
import MessageForm from "./MessageForm.vue";
import MessageLog from "./MessageLog.vue";
import MessageSheet from "./MessageSheet.vue";
import type { SpectatorChat } from "./spectators";

defineProps<{ chat: SpectatorChat }>();
const route = useRoute();
const view = useGameView();
const viewer = useViewer();
const isModerator = computed(() => viewer.isCommissionerOf(view.game.league.id));
const picked = shallowRef<SpectatorMessageFragment>();

const timeOfDay = (time: string): string => new Date(time).toLocaleTimeString(undefined, { timeStyle: "short" });
</script>

<template>
  <div class="panel flex flex-col gap-2 p-2">
    <MessageLog :chat empty="No messages yet. Anyone can read this chat.">
      <article v-for="message in chat.messages" :key="message.number" class="flex items-start gap-1">
        <RouterLink
          :to="managerPath(message.author.id)"
          :aria-label="message.author.displayName"
          class="grid size-11 shrink-0 place-items-center"
          ><ManagerInitial :name="message.author.displayName" class="size-9 text-lg"
        /></RouterLink>
        <div class="min-w-0 flex-1 pt-0.5">
          <p class="flex flex-wrap items-baseline gap-x-1.5 text-xs text-muted">
            <b class="text-sm text-ink">{{ message.author.displayName }}</b>
            <!-- Anyone may take any display name, so the username says who wrote it. -->
            <span v-if="message.author.displayName !== message.author.username">@{{ message.author.username }}</span>
            <time :datetime="message.createdAt">{{ timeOfDay(message.createdAt) }}</time>
          </p>
          <p>{{ message.text }}</p>
        </div>
        <button
          v-if="isModerator || message.author.id === userId"
          class="button plain shrink-0"
          :aria-label="`Options for the message by ${message.author.username}`"
          @click="picked = message"
        >
          <Ellipsis class="size-5 text-muted" />
        </button>
      </article>
    </MessageLog>
    <p v-if="!chat.isOpen" class="note px-1 text-center">The chat closed an hour after the game.</p>
    <MessageForm v-else-if="userId" :game-id="chat.gameId" audience="spectators" />
    <RouterLink v-else :to="signInAndReturn(route)" class="button">Sign in to chat</RouterLink>
    <MessageSheet v-if="picked" :message="picked" :is-moderator @close="picked = undefined" />
  </div>
</template>
