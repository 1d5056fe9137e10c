// Keeps a page's games in play up to date from one subscription.
import { type ComputedRef, computed, shallowReactive, watch } from "vue";
import type { LiveScoreFragment } from "#graphql";
import type { Operation } from "@/api/operations";
import { isConnected, useSubscription } from "@/api/socket";

interface Scoreboard<Game> {
  leagueId: string;
  subscription: Operation<{ game: Game }, { leagueId: string }>;
  /** Gives the games that came with the page's query. */
  loaded(): Game[] | undefined;
  /** This is called when a game has ended, or may have while the connection was down. */
  onEnd(): void;
}

/** Gives the games in play. One that was loaded with the page shows its final score until the page is loaded again. */
export function useScoreboard<Game extends LiveScoreFragment>(board: Scoreboard<Game>): ComputedRef<Game[]> {
  const announced = shallowReactive(new Map<string, Game>());
  let hasDropped = false;

  useSubscription(
    board.subscription,
    () => ({ leagueId: board.leagueId }),
    ({ game }) => {
      announced.set(game.id, game);
      if (game.status !== "ACTIVE") board.onEnd();
    },
  );

  // A new connection is sent the games in play, and nothing of those that ended in between.
  watch(
    isConnected,
    (isUp) => {
      if (!isUp) hasDropped = true;
      if (!isUp || !hasDropped) return;
      announced.clear();
      board.onEnd();
    },
    { flush: "sync" },
  );

  return computed(() => {
    const games = new Map(board.loaded()?.map((game) => [game.id, game]));
    for (const game of announced.values()) {
      const loaded = games.get(game.id);
      const isNewer = loaded ? game.sequence >= loaded.sequence : game.status === "ACTIVE";
      if (isNewer) games.set(game.id, game);
    }
    return [...games.values()];
  });
}
