// Follows the chat of a game's managers, from its latest messages on.
import { reactive, watch } from "vue";
import { ChatDocument, LatestChatDocument, type ManagerMessageFragment } from "#graphql";
import { fetchQuery } from "@/api/client";
import { useLoad } from "@/api/queries";
import { useSubscription } from "@/api/socket";
import { whileSet } from "@/scope";
import { useMessages } from "./messages";

export function useChat(gameId: string) {
  const list = useMessages<ManagerMessageFragment>();
  const load = useLoad(LatestChatDocument, () => ({ id: gameId }));

  function follow(): void {
    useSubscription(
      ChatDocument,
      () => ({ id: gameId, after: list.lastNumber.value }),
      ({ gameChat }) => list.take([gameChat]),
    );
  }

  async function loadEarlier(): Promise<void> {
    const { data } = await fetchQuery(LatestChatDocument, { id: gameId, before: `${list.firstNumber.value}` });
    list.take(data?.game?.chat?.nodes ?? []);
  }

  watch(
    () => load.data?.game?.chat?.nodes,
    (latest) => list.take(latest ?? []),
    { flush: "sync" },
  );
  // If the query fails, the subscription brings every message instead.
  whileSet(() => load.isLoaded || !!load.error, follow);

  return reactive({ gameId, ...list, loadEarlier });
}

export type Chat = ReturnType<typeof useChat>;
