// Keeps track of the viewer's live games and searches for a match.
import { useDocumentVisibility } from "@vueuse/core";
import { defineStore } from "pinia";
import { computed, shallowRef, watch } from "vue";
import { MatchFoundDocument, type MatchTicketStatus, UnderwayDocument } from "#graphql";
import { poll, useViewerLoad } from "@/api/queries";
import { useSubscription } from "@/api/socket";
import { router } from "@/router";
import { whileSet } from "@/scope";
import { useToasts } from "@/shell/toasts";

/** A start is announced at once, but what else happens in a lobby is not. */
const LOBBY_POLL_SECONDS = 5;

const ENDINGS: Partial<Record<MatchTicketStatus, string>> = {
  EXPIRED: "The search ended with no match.",
  INVALID_DECK: "The search ended, since your deck is no longer legal.",
  LIVE_GAME_STARTED: "The search ended, since your team has started another live game.",
};

/** Holds the live games and the searches of all the viewer's teams, whichever screen is open. */
export const useUnderway = defineStore("underway", () => {
  const toasts = useToasts();
  const visibility = useDocumentVisibility();
  const load = useViewerLoad(UnderwayDocument);
  const games = computed(() => load.data?.viewerLiveGames ?? []);
  const tickets = computed(() => load.data?.viewer?.teams.flatMap(({ matchTicket }) => matchTicket ?? []) ?? []);
  /** This is the latest game that a search has found. */
  const match = shallowRef<{ teamId: string; gameId: string }>();

  function followTicket(ticketId: string): void {
    useSubscription(
      MatchFoundDocument,
      () => ({ ticketId }),
      ({ matchFound: { game, status, team } }) => {
        if (game) match.value = { teamId: team.id, gameId: game.id };
        else if (ENDINGS[status]) toasts.show(ENDINGS[status]);
      },
    );
  }

  whileSet(
    () => tickets.value.map(({ id }) => id).join(),
    (ids) => ids.split(",").forEach(followTicket),
  );
  // A game may have been made in another tab.
  watch(visibility, (now) => {
    if (now === "visible") load.reload();
  });
  // A game is made, accepted and made ready on its own page, so leaving one is when there may be more to show.
  router.afterEach((_to, from) => {
    if (from.path.startsWith("/games/")) load.reload();
  });
  poll(load, LOBBY_POLL_SECONDS, () => games.value.some(({ status }) => status === "PENDING"));

  return { games, tickets, match };
});
