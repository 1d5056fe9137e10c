// Keeps track of the games that wait for the viewer, and of which to go to next.
import { useDocumentVisibility } from "@vueuse/core";
import { defineStore } from "pinia";
import { computed, ref, watch } from "vue";
import { TurnsWaitingDocument, WaitingGamesDocument } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useBurstRefresh } from "@/api/bursts";
import { reloadWhenStale } from "@/api/client";
import { poll, useViewerLoad } from "@/api/queries";
import { useSubscription } from "@/api/socket";
import { whileSet } from "@/scope";

/** Quick play changes the list several times a second, and one query is enough for them all. */
const GATHER_MS = 1000;
/** Nothing announces that a game has stopped waiting because another device or manager answered it. */
const POLL_SECONDS = 60;

export const useWaitingGames = defineStore("waiting games", () => {
  const viewer = useViewer();
  const visibility = useDocumentVisibility();
  const load = useViewerLoad(WaitingGamesDocument);
  const games = computed(() => load.data?.viewer?.games);
  const reloadSoon = useBurstRefresh(["WaitingGames"], GATHER_MS);
  /** These are the games that "Next game" has led from or to, with the latest last. */
  const visitedIds = ref<string[]>([]);

  // This is one more list of the viewer's games, so it goes stale with the others.
  reloadWhenStale("MyGames", async () => reloadSoon());
  // The subscription covers the teams that the viewer has when it starts.
  whileSet(
    () => viewer.user?.teams.map(({ id }) => id).join(),
    () => useSubscription(TurnsWaitingDocument, () => ({}), reloadSoon),
  );
  // Leaving the app is when its badge comes into sight, and a phone may run no timer afterwards.
  watch(visibility, () => load.reload());
  poll(load, POLL_SECONDS, () => !!games.value?.totalCount);

  function noteVisit(gameId: string): void {
    visitedIds.value = [...visitedIds.value.filter((id) => id !== gameId), gameId];
  }

  /**
   * Gives how many games wait besides this one, and the next of them. Each has its turn before any has a second, the
   * oldest first. The computer's come last, since they wait until they are over.
   */
  function besides(gameId: string): { count: number; nextId?: string } {
    const { nodes = [], totalCount = 0 } = games.value ?? {};
    const others = nodes.filter(({ id }) => id !== gameId).reverse();
    const people = others.filter(({ mode }) => mode !== "VS_AI");
    const lastVisit = ({ id }: { id: string }) => visitedIds.value.indexOf(id);
    const [next] = (people.length ? people : others).toSorted((a, b) => lastVisit(a) - lastVisit(b));
    return { count: totalCount - (nodes.length - others.length), nextId: next?.id };
  }

  return { games, noteVisit, besides };
});
