// The newest that the server has said of a game.
import { computed, ref, shallowRef, watch } from "vue";
import {
  type EventFragment,
  EventsDocument,
  GameDocument,
  type GameFragment,
  PresenceDocument,
  type PresenceFragment,
  RostersDocument,
  StateDocument,
} from "#graphql";
import { useLoad } from "@/api/queries";
import { follow } from "@/api/socket";
import { whileSet } from "@/scope";
import { useOutbox } from "./outbox";

/** A whole game's backlog is drawn a few times, and not once for each event. */
const GATHER_MS = 16;

export interface Address extends Record<string, unknown> {
  id: string;
  shareCode?: string;
}

export function useFeed(address: Address) {
  const game = shallowRef<GameFragment>();
  const events = shallowRef<EventFragment[]>([]);
  const presence = shallowRef<PresenceFragment>();
  /** How far the server's clock is ahead of this device's. */
  const skewMs = ref(0);

  /** States come by query, subscription and reply, in any order. */
  function offer(newer: GameFragment | null | undefined): void {
    if (newer?.id !== address.id) return;
    const held = game.value;
    if (held && (newer.sequence - held.sequence || Date.parse(newer.serverTime) - Date.parse(held.serverTime)) < 0)
      return;
    game.value = newer;
    skewMs.value = Date.parse(newer.serverTime) - Date.now();
  }

  function followEvents(): void {
    const received: EventFragment[] = [];
    const after = () => received.at(-1)?.sequence ?? 0;
    let gathering: number | undefined;
    follow(
      EventsDocument,
      () => ({ ...address, after: after() }),
      ({ gameEvents: event }) => {
        if (event.sequence <= after()) return;
        received.push(event);
        gathering ??= window.setTimeout(() => ([events.value, gathering] = [[...received], undefined]), GATHER_MS);
      },
    );
  }

  const load = useLoad(GameDocument, () => address);
  const hasStarted = computed(() => !!game.value?.startedAt);
  const rosters = useLoad(RostersDocument, () => (hasStarted.value ? address : undefined));
  const outbox = useOutbox();

  watch(() => load.data?.game, offer);
  watch(() => outbox.reply, offer, { flush: "sync" });
  follow(
    StateDocument,
    () => address,
    (data) => offer(data.gameState),
  );
  follow(
    PresenceDocument,
    () => address,
    (data) => (presence.value = data.gamePresence.presence),
  );
  // A ranked game may hide win probability until it ends, and its plays are then read again.
  whileSet(() => hasStarted.value && (game.value?.winProbability ? "with odds" : "without"), followEvents);

  return { load, game, events, presence, rosters, skewMs, offer };
}

export type Feed = ReturnType<typeof useFeed>;
