// Follows this year's season for one team.
import { computed, reactive } from "vue";
import { FranchiseSeasonDocument, FranchiseSeasonNewsDocument } from "#graphql";
import { useBurstRefresh } from "@/api/bursts";
import { useLoad } from "@/api/queries";
import { GAME_LISTS, SCHEDULE } from "@/api/query-groups";
import { useSubscription } from "@/api/socket";
import { useOddsRefresh } from "@/competitions/odds";
import { whileSet } from "@/scope";

/** A simulation announces results several times a second. The lists under the standings can lag behind them. */
const STANDINGS_EVERY_MS = 200;
const LISTS_EVERY_MS = 2000;

/** Loads the season whose id `seasonId` gives, and again after each result. */
export function useTeamSeason(teamId: string, seasonId: () => string | undefined) {
  const load = useLoad(FranchiseSeasonDocument, () => {
    const id = seasonId();
    return id ? { id, teamId } : undefined;
  });
  const refreshStandings = useBurstRefresh(SCHEDULE, STANDINGS_EVERY_MS);
  const refreshLists = useBurstRefresh([...GAME_LISTS, "Transactions"], LISTS_EVERY_MS);
  const refreshOdds = useOddsRefresh(load.reload);

  function refresh(): void {
    refreshStandings();
    refreshLists();
    refreshOdds();
  }

  whileSet(seasonId, (id) => useSubscription(FranchiseSeasonNewsDocument, () => ({ id }), refresh));
  const competition = computed(() => (load.data?.competition?.id === seasonId() ? load.data?.competition : undefined));
  return reactive({ load, competition, next: computed(() => competition.value?.next.nodes[0]) });
}
