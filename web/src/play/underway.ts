import { useDocumentVisibility, useIntervalFn } from "@vueuse/core";
import { defineStore } from "pinia";
import { computed, shallowRef, watch } from "vue";
import { MatchFoundDocument, type MatchTicketStatus, UnderwayDocument } from "#graphql";
import { onNews } from "@/account/viewer";
import { useLoad } from "@/api/queries";
import { follow } from "@/api/socket";
import { userId } from "@/api/tokens";
import { router } from "@/router";
import { whileSet } from "@/scope";
import { useToasts } from "@/shell/toasts";

/** A start is announced at once, but what else happens in a lobby is not. */
const LOOK_AT_LOBBIES_EVERY_MS = 5000;

const ENDINGS: Partial<Record<MatchTicketStatus, string>> = {
  EXPIRED: "The search ended with no match.",
  INVALID_DECK: "The search ended, since your deck is no longer legal.",
  LIVE_GAME_STARTED: "The search ended, since your team has started another live game.",
};

/** The live games and the searches of all the viewer's teams, whichever screen is open. */
export const useUnderway = defineStore("underway", () => {
  const toasts = useToasts();
  const visibility = useDocumentVisibility();
  const load = useLoad(UnderwayDocument, () => (userId.value ? {} : undefined));
  const own = computed(() => (userId.value && load.data?.viewer?.id === userId.value ? load.data : undefined));
  const games = computed(() => own.value?.viewerLiveGames ?? []);
  const tickets = computed(() => own.value?.viewer?.teams.flatMap(({ matchTicket }) => matchTicket ?? []) ?? []);
  /** The latest game that a search has found. */
  const match = shallowRef<{ teamId: string; gameId: string }>();

  function followTicket(ticketId: string): void {
    follow(
      MatchFoundDocument,
      () => ({ ticketId }),
      ({ matchFound: { game, status, team } }) => {
        if (game) match.value = { teamId: team.id, gameId: game.id };
        else if (ENDINGS[status]) toasts.say(ENDINGS[status]);
        load.reload();
      },
    );
  }

  whileSet(
    () => tickets.value.map(({ id }) => id).join(),
    (ids) => ids.split(",").forEach(followTicket),
  );
  onNews(load.reload);
  // A game may have been made in another tab.
  watch(visibility, (now) => now === "visible" && load.reload());
  // A game is made, accepted and made ready on its own page, so leaving one is when there may be more to show.
  router.afterEach((_, from) => void (from.path.startsWith("/games/") && load.reload()));
  useIntervalFn(() => {
    if (games.value.some(({ status }) => status === "PENDING") && visibility.value === "visible") load.reload();
  }, LOOK_AT_LOBBIES_EVERY_MS);

  return { load, games, tickets, match };
});
