// Holds what a game's screen shows at this moment, which all its parts share.
import { type InjectionKey, computed, inject, provide, reactive, ref } from "vue";
import type { GameFragment, PlayerFragment } from "#graphql";
import type { Load } from "@/api/queries";
import { playerPath } from "@/site/links";
import type { Feed, GameAddress } from "./feed";
import { usePace } from "./pace";
import { sceneAfter, sceneOf, sideKey, turnsOf, withCarriedOver, withoutUndone } from "./record";

type Slot = Pick<PlayerFragment, "side" | "rosterSlot">;

function makeGameView(address: GameAddress, feed: Feed, first: GameFragment) {
  const { game, diceSequence, isRolling, isLingering } = usePace(feed, first);
  const upTo = (last: number) => withoutUndone(feed.events.value.filter(({ sequence }) => sequence <= last));
  const events = computed(() => upTo(game.value.sequence));
  const turns = computed(() => turnsOf(events.value));
  /** A replay shows this many turns of a finished game. Unset, it shows them all and the final state. */
  const replayAt = ref<number>();
  const replayed = computed(() => turns.value.slice(0, replayAt.value));
  const isOver = computed(() => game.value.status !== "ACTIVE");
  const scene = computed(() => {
    const past = replayAt.value && sceneAfter(replayed.value);
    if (!past) return sceneOf(game.value);
    return game.value.isCarriedOver ? withCarriedOver(past, game.value, turns.value) : past;
  });

  const page = computed(() => feed.load.data?.game ?? undefined);
  const pageLoad: Load = reactive({
    isLoaded: computed(() => !!page.value?.startedAt),
    error: computed(() => (page.value?.status === game.value.status ? undefined : feed.load.error)),
    reload: feed.load.reload,
  });
  const rosterEntryOf = ({ side, rosterSlot }: Slot) => page.value?.[sideKey(side)].roster[rosterSlot];

  /** Gives a man's page. The computer's men have none. */
  function pathOf(player: Slot): string | undefined {
    const cardId = rosterEntryOf(player)?.cardId;
    return cardId && page.value ? playerPath(cardId, page.value.league.slug) : undefined;
  }

  return reactive({
    address,
    game,
    events,
    turns,
    /** These are the turns up to where a replay stands. */
    turnsShown: replayed,
    replayAt,
    isOver,
    isRolling,
    isLingering,
    scene,
    /** This is the turn whose dice are shown. */
    turn: computed(() => (isRolling.value ? turnsOf(upTo(diceSequence.value)) : replayed.value).at(-1)),
    own: computed(() => (game.value.viewerSide ? game.value[sideKey(game.value.viewerSide)] : undefined)),
    /** A decision can be answered only while the newest state is the one that is shown. */
    isCurrent: computed(() => game.value.sequence === feed.game.value?.sequence),
    presence: feed.presence,
    /** This has what does not change from turn to turn, such as the rosters and the review. */
    page,
    pageLoad,
    skewMs: feed.skewMs,
    takeState: feed.takeState,
    cardOf: (player: Slot) => rosterEntryOf(player)?.card,
    pathOf,
  });
}

export type GameView = ReturnType<typeof makeGameView>;
const GAME_VIEW: InjectionKey<GameView> = Symbol("game view");

/** Makes the view of a game, and shares it with the components below. */
export function provideGameView(address: GameAddress, feed: Feed, first: GameFragment): GameView {
  const view = makeGameView(address, feed, first);
  provide(GAME_VIEW, view);
  return view;
}

export function useGameView(): GameView {
  const view = inject(GAME_VIEW);
  if (!view) throw new Error("a part of the game screen was shown outside it");
  return view;
}
