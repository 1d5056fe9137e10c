// Loads a league's front page, and keeps it fresh while it is open.
import { computed, reactive } from "vue";
import {
  FranchiseSeasonNewsDocument,
  type LeagueFragment,
  LeaguePageDocument,
  LeagueScoresDocument,
  OlderNewsDocument,
  OlderResultsDocument,
} from "#graphql";
import { useBurstRefresh } from "@/api/bursts";
import { poll, useLoad } from "@/api/queries";
import { useSubscription } from "@/api/socket";
import { useOddsRefresh } from "@/competitions/odds";
import { whileSet } from "@/scope";
import { useGrowingList } from "../growing-list";
import { useScoreboard } from "../scores/scoreboard";

/** A job counts a result a moment after its game ends, and a simulation ends several games a second. */
const RESULTS_EVERY_MS = 2000;
/** Nothing announces a post or a transaction. */
const POLL_SECONDS = 60;

export function useFrontPage({ id, slug, kind }: LeagueFragment) {
  const load = useLoad(LeaguePageDocument, () => ({ slug, withRatings: kind === "COLLECTING" }));
  const league = computed(() => load.data?.league);
  const refreshResults = useBurstRefresh(["LeaguePage"], RESULTS_EVERY_MS);
  const refreshOdds = useOddsRefresh(load.reload);
  poll(load, POLL_SECONDS);

  const liveGames = useScoreboard({
    leagueId: id,
    subscription: LeagueScoresDocument,
    loaded: () => league.value?.scoreboard,
    onEnd: refreshResults,
  });

  // Only the season announces a result that was simulated, awarded or corrected.
  whileSet(
    () => league.value?.currentSeason?.id,
    (seasonId) => {
      let hasJoined = false;
      useSubscription(
        FranchiseSeasonNewsDocument,
        () => ({ id: seasonId }),
        () => {
          // The first message is the season as the page has just loaded it.
          if (hasJoined) {
            refreshResults();
            refreshOdds();
          }
          hasJoined = true;
        },
      );
    },
  );

  return reactive({
    load,
    league,
    notice: computed(() => load.data?.serverInfo.notice),
    // The order is by age, so that a game stays where the reader left it.
    liveGames: computed(() => liveGames.value.toSorted((one, other) => one.id.localeCompare(other.id))),
    results: useGrowingList(
      () => league.value?.results,
      OlderResultsDocument,
      () => ({ slug }),
      (data) => data.league?.results,
    ),
    news: useGrowingList(
      () => league.value?.news,
      OlderNewsDocument,
      () => ({ slug }),
      (data) => data.league?.news,
    ),
  });
}
