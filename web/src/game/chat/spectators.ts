// Follows the chat of a game's spectators, from the messages that came with its page.
import { computed, reactive } from "vue";
import { EarlierSpectatorChatDocument, SpectatorChatDocument, type SpectatorMessageFragment } from "#graphql";
import { fetchQuery } from "@/api/client";
import { useSubscription } from "@/api/socket";
import { whileSet } from "@/scope";
import type { GameView } from "../view";
import { useMessages } from "./messages";

export function useSpectatorChat(view: GameView) {
  const gameId = view.game.id;
  const list = useMessages<SpectatorMessageFragment>();
  const exists = computed(() => !!view.page?.startedAt && !!view.page.spectatorChat);
  const isOpen = computed(() => !!view.page?.isSpectatorChatOpen);

  function follow(): void {
    const latest = view.page?.spectatorChat?.nodes ?? [];
    let revision = Math.max(0, ...latest.map((message) => message.revision));
    list.take(latest);
    list.markSeen();
    useSubscription(
      SpectatorChatDocument,
      () => ({ id: gameId, after: revision }),
      ({ spectatorMessages: message }) => {
        revision = Math.max(revision, message.revision);
        // The deletion of a message that was never shown would leave a gap in the list.
        if (message.number >= list.firstNumber.value) list.take([message]);
      },
    );
  }

  async function loadEarlier(): Promise<void> {
    const before = `${list.firstNumber.value}`;
    const { data } = await fetchQuery(EarlierSpectatorChatDocument, { id: gameId, before });
    list.take(data?.game?.spectatorChat?.nodes ?? []);
  }

  whileSet(exists, follow);

  const isOffered = computed(() => exists.value && (isOpen.value || list.lastNumber.value > 0));
  return reactive({ gameId, ...list, isOffered, isOpen, loadEarlier });
}

export type SpectatorChat = ReturnType<typeof useSpectatorChat>;
