// All that the parts of a game's screen share.
import { type InjectionKey, computed, inject, provide, reactive, ref } from "vue";
import type { GameFragment, PlayerFragment } from "#graphql";
import type { Address, Feed } from "./feed";
import { usePace } from "./pace";
import { key, sceneAfter, sceneOf, turnsOf, withCarriedOver, withoutUndone } from "./record";

function makeTable(address: Address, feed: Feed, first: GameFragment) {
  const { game, diceSequence, isRolling, isLingering } = usePace(feed, first);
  const upTo = (last: number) => withoutUndone(feed.events.value.filter(({ sequence }) => sequence <= last));
  const events = computed(() => upTo(game.value.sequence));
  const turns = computed(() => turnsOf(events.value));
  /** How many turns of a finished game are shown. Unset, it is all of them and the final state. */
  const replayAt = ref<number>();
  const replayed = computed(() => turns.value.slice(0, replayAt.value));
  const isOver = computed(() => game.value.status !== "ACTIVE");
  const scene = computed(() => {
    const past = replayAt.value && sceneAfter(replayed.value);
    if (!past) return sceneOf(game.value);
    return game.value.isCarriedOver ? withCarriedOver(past, game.value, turns.value) : past;
  });

  return reactive({
    address,
    game,
    events,
    turns,
    /** Those up to where a replay stands. */
    turnsShown: replayed,
    replayAt,
    isOver,
    isRolling,
    isLingering,
    scene,
    /** The one whose dice are on the table. */
    turn: computed(() => (isRolling.value ? turnsOf(upTo(diceSequence.value)) : replayed.value).at(-1)),
    own: computed(() => (game.value.viewerSide ? game.value[key(game.value.viewerSide)] : undefined)),
    /** Whether what is shown is the newest, and so can be answered. */
    isCurrent: computed(() => game.value.sequence === feed.game.value?.sequence),
    presence: feed.presence,
    rosters: feed.rosters,
    skewMs: feed.skewMs,
    offer: feed.offer,
    cardOf: ({ side, rosterSlot }: PlayerFragment) => feed.rosters.data?.game?.[key(side)].roster[rosterSlot]?.card,
  });
}

export type Table = ReturnType<typeof makeTable>;
const TABLE: InjectionKey<Table> = Symbol("table");

export function provideTable(address: Address, feed: Feed, first: GameFragment): Table {
  const table = makeTable(address, feed, first);
  provide(TABLE, table);
  return table;
}

export function useTable(): Table {
  const table = inject(TABLE);
  if (!table) throw new Error("a part of the game screen was shown outside it");
  return table;
}
