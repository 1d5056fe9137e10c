// Holds the newest that the server has said of a game.
import { computed, ref, shallowRef, watch } from "vue";
import {
  type EventFragment,
  EventsDocument,
  type GameFragment,
  GamePageDocument,
  PresenceDocument,
  type PresenceFragment,
  StateDocument,
} from "#graphql";
import { useLoad } from "@/api/queries";
import { useSubscription } from "@/api/socket";
import { whileSet } from "@/scope";
import { useOutbox } from "./outbox";

/** A whole game's backlog is drawn a few times, and not once for each event. */
const GATHER_MS = 16;

/** These variables name a game, and open a private one. */
export interface GameAddress extends Record<string, unknown> {
  id: string;
  shareCode?: string;
}

function isOlder(state: GameFragment, than: GameFragment): boolean {
  if (state.sequence !== than.sequence) return state.sequence < than.sequence;
  return Date.parse(state.serverTime) < Date.parse(than.serverTime);
}

/** Follows a game's state, events and presence for as long as its screen is open. */
export function useFeed(address: GameAddress) {
  const game = shallowRef<GameFragment>();
  const events = shallowRef<EventFragment[]>([]);
  const presence = shallowRef<PresenceFragment>();
  /** The server's clock is this far ahead of this device's. */
  const skewMs = ref(0);

  /** Takes a state unless a newer one is known. States come by query, subscription and reply, in any order. */
  function takeState(newer: GameFragment | null | undefined): void {
    if (newer?.id !== address.id) return;
    if (game.value && isOlder(newer, game.value)) return;
    game.value = newer;
    skewMs.value = Date.parse(newer.serverTime) - Date.now();
  }

  function followEvents(): void {
    const received: EventFragment[] = [];
    const after = () => received.at(-1)?.sequence ?? 0;
    let gathering: number | undefined;

    function publish(): void {
      events.value = [...received];
      gathering = undefined;
    }

    useSubscription(
      EventsDocument,
      () => ({ ...address, after: after() }),
      ({ gameEvents: event }) => {
        if (event.sequence <= after()) return;
        received.push(event);
        gathering ??= window.setTimeout(publish, GATHER_MS);
      },
    );
  }

  const load = useLoad(GamePageDocument, () => address);
  const hasStarted = computed(() => !!game.value?.startedAt);
  const outbox = useOutbox();

  watch(() => load.data?.game, takeState);
  // The rosters come with the first pitch and the review with the last, and no subscription has either.
  const isPageBehind = computed(() => !!load.data?.game && load.data.game.status !== game.value?.status);
  watch([isPageBehind, () => game.value?.status], () => {
    if (isPageBehind.value) load.reload();
  });
  watch(() => outbox.reply, takeState, { flush: "sync" });
  useSubscription(
    StateDocument,
    () => address,
    (data) => takeState(data.gameState),
  );
  useSubscription(
    PresenceDocument,
    () => address,
    (data) => (presence.value = data.gamePresence.presence),
  );
  // A ranked game may hide win probability until it ends, and its plays are then read again.
  const eventsEdition = computed(() => {
    if (!hasStarted.value) return undefined;
    return game.value?.winProbability ? "with odds" : "without odds";
  });
  whileSet(eventsEdition, followEvents);

  return { load, game, events, presence, skewMs, takeState };
}

export type Feed = ReturnType<typeof useFeed>;
