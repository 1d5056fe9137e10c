// Finds the league that a page of the site is about.
import { type ComputedRef, computed } from "vue";
import { useRoute } from "vue-router";
import type { LeagueFragment } from "#graphql";
import { useLeague, useSite } from "@/league/store";
import { usePageSubject } from "@/league/subject";
import { playerPath } from "./links";

/** Gives the league that the URL names, or else the one that screens work in, and shows it in the header. */
export function useShownLeague(): ComputedRef<LeagueFragment> {
  const route = useRoute();
  const site = useSite();
  const ownLeague = useLeague();
  const league = computed(() => site.leagueBySlug(route.query.league) ?? ownLeague);
  usePageSubject(() => ({ leagueId: league.value.id }));
  return league;
}

/** Gives a function from a player's id to his page, in the league that the header shows. */
export function usePlayerPath(): (id: string) => string {
  const site = useSite();
  return (id) => playerPath(id, site.pageLeague?.slug ?? "");
}
