// Follows this year's season for one team.
import { computed, reactive } from "vue";
import { FranchiseSeasonDocument, FranchiseSeasonNewsDocument } from "#graphql";
import { useLoad } from "@/api/queries";
import { useSubscription } from "@/api/socket";
import { whileSet } from "@/scope";

/** Loads the season whose id `seasonId` gives, and again after each result. */
export function useTeamSeason(teamId: string, seasonId: () => string | undefined) {
  const load = useLoad(FranchiseSeasonDocument, () => {
    const id = seasonId();
    return id ? { id, teamId } : undefined;
  });
  whileSet(seasonId, (id) => useSubscription(FranchiseSeasonNewsDocument, () => ({ id })));
  const competition = computed(() => (load.data?.competition?.id === seasonId() ? load.data?.competition : undefined));
  return reactive({ load, competition, next: computed(() => competition.value?.next.nodes[0]) });
}
