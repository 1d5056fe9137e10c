// Holds a draft as one viewer sees it, and follows its events.
import { type InjectionKey, computed, inject, provide, reactive, ref, shallowRef, watch } from "vue";
import { DraftEventsDocument, DraftOwnTeamDocument, type DraftRoomFragment, type TemplateFragment } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useBurstRefresh } from "@/api/bursts";
import { markStale } from "@/api/client";
import { poll, useLoad } from "@/api/queries";
import { useSubscription } from "@/api/socket";
import { type DraftEvent, useBoard } from "./board";
import { useQueue } from "./queue";

/** The computer picks many times a second, so the room is loaded again no more often than this. */
const REFRESH_EVERY_MS = 350;

function createRoom(latest: () => DraftRoomFragment) {
  const viewer = useViewer();
  const draft = computed(latest);
  const { id, league } = draft.value;
  const ownTeamId = viewer.teamIn(league.id)?.id;
  const board = useBoard(id);
  // No event says that a pick which is not on the clock has been traded.
  poll(board.pages, 60, () => draft.value.status === "ACTIVE");
  const own = useLoad(DraftOwnTeamDocument, () => (ownTeamId ? { teamId: ownTeamId } : undefined));
  const ownPlayers = computed(() => own.data?.team?.roster?.players.map(({ card }) => card.template) ?? []);
  const isAvailable = (player: TemplateFragment): boolean => !board.takenPlayerKeys.has(player.playerKey);
  const savedQueue = computed(() => own.data?.team?.roster?.draftQueue?.filter(isAvailable) ?? []);

  const lastSequence = ref(draft.value.sequence);
  const refreshRoom = useBurstRefresh(["DraftRoom"], REFRESH_EVERY_MS);

  function take(event: DraftEvent): void {
    lastSequence.value = event.sequence;
    board.apply(event);
    const isTakenBack = event.kind === "TAKEN_BACK";
    if (isTakenBack) markStale(["DraftPool"]);
    if (isTakenBack || event.team?.id === ownTeamId) markStale(["DraftOwnTeam"]);
    refreshRoom();
  }

  if (draft.value.status !== "COMPLETED") {
    useSubscription(
      DraftEventsDocument,
      () => ({ id, after: lastSequence.value }),
      (data) => take(data.draftEvents),
    );
  }

  const skewMs = ref(0);
  watch(draft, ({ serverTime }) => (skewMs.value = Date.parse(serverTime) - Date.now()), { immediate: true });

  /** The board hears of a pick before the rest of the room does, and its turn is then over. */
  const openTurn = computed(() => {
    const { status, onTheClock } = draft.value;
    const isUsed = board.made.some(({ number }) => number === onTheClock?.number);
    return status === "ACTIVE" && !isUsed ? onTheClock : undefined;
  });
  const ownStanding = computed(() => draft.value.teams.find(({ team }) => team.id === ownTeamId));
  const mayBid = computed(
    () => !!openTurn.value?.nominee && !!ownStanding.value?.picksLeft && !ownStanding.value.team.isAutopilot,
  );
  return reactive({
    draft,
    board,
    skewMs,
    ownPlayers,
    isAvailable,
    queue: useQueue(ownTeamId, savedQueue),
    isAuction: computed(() => draft.value.format === "AUCTION"),
    isCommissioner: computed(() => viewer.isCommissionerOf(league.id)),
    /** This is how the viewer's team stands. A spectator has none, and nor has anyone once the draft is over. */
    own: ownStanding,
    mayBid,
    mustBid: computed(() => mayBid.value && typeof draft.value.viewerBid !== "number"),
    /** This is the turn on the clock, if the viewer is to pick or nominate with it. */
    ownTurn: computed(() => {
      const turn = openTurn.value;
      return turn && turn.team.id === ownTeamId && !turn.nominee && !turn.team.isAutopilot ? turn : undefined;
    }),
    teamById: (teamId: string) => draft.value.order.find((team) => team.id === teamId),
    /** This player's card is open in a sheet. */
    shownPlayer: shallowRef<TemplateFragment>(),
  });
}

export type Room = ReturnType<typeof createRoom>;

const ROOM: InjectionKey<Room> = Symbol("draft room");

/** Makes the room that the parts of the draft's screen share. */
export function provideRoom(latest: () => DraftRoomFragment): Room {
  const room = createRoom(latest);
  provide(ROOM, room);
  return room;
}

export function useRoom(): Room {
  const room = inject(ROOM);
  if (!room) throw new Error("a part of the draft room was shown outside it");
  return room;
}
