// Gives a franchise league's screens their league and its year.
import { computed, reactive } from "vue";
import { useRoute } from "vue-router";
import { FranchiseYearDocument, type LeagueFragment } from "#graphql";
import { useLoad } from "@/api/queries";
import { useLeague, useSite } from "@/league/store";
import { usePageSubject } from "@/league/subject";

/** Gives the league that the page's link names, or else the one that screens work in, and shows it in the header. */
export function useLinkedLeague(): LeagueFragment {
  const league = useSite().leagueBySlug(useRoute().query.league) ?? useLeague();
  usePageSubject(() => ({ leagueId: league.id }));
  return league;
}

/** Loads how far a league's year has got, and its latest draft. */
export function useFranchiseYear(slug: string) {
  const load = useLoad(FranchiseYearDocument, () => ({ league: slug }));
  return reactive({
    load,
    franchise: computed(() => load.data?.league?.franchise),
    draft: computed(() => load.data?.league?.draft),
  });
}
