// Keeps track of the server's leagues, and of which one the page is about.
import { useStorage } from "@vueuse/core";
import { defineStore } from "pinia";
import { computed, shallowRef, watch, watchEffect } from "vue";
import { type LeagueFragment, SiteDocument } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useLoad } from "@/api/queries";
import { router } from "@/router";
import { darkPalette, palette } from "./theme";

/** A screen is about a league and a team. Either may be left out, as while the screen is loading. */
export interface PageSubject {
  leagueId?: string;
  teamId?: string;
}

/**
 * Holds the server, and the league that screens work in: the active team's, one that was picked, or a commissioner's
 * own.
 */
export const useSite = defineStore("site", () => {
  const viewer = useViewer();
  const load = useLoad(SiteDocument, () => ({}));
  const pickedId = useStorage("dugout.league", "");
  const leagues = computed(() => load.data?.leagues ?? []);
  const server = computed(() => load.data?.serverInfo);
  const leagueById = (id: string | undefined) => leagues.value.find((league) => league.id === id);
  const leagueBySlug = (slug: unknown) => leagues.value.find((league) => league.slug === slug);
  const league = computed(() => {
    const commissioned = viewer.user?.isAdmin ? undefined : leagues.value.find(({ id }) => viewer.isCommissionerOf(id));
    return (
      leagueById(viewer.team?.league.id) ??
      leagueById(pickedId.value) ??
      commissioned ??
      leagueById(server.value?.defaultLeague.id)
    );
  });

  /** `usePageSubject` sets this. */
  const pageSubject = shallowRef<() => PageSubject>();
  const ownSubjectTeam = computed(() => viewer.user?.teams.find(({ id }) => id === pageSubject.value?.().teamId));
  /** The page shows the name and colours of this league. */
  const pageLeague = computed(() => {
    const wanted = ownSubjectTeam.value?.league.id ?? pageSubject.value?.().leagueId;
    return leagueById(wanted) ?? league.value;
  });
  /** This is the viewer's team that the page is about, or else the one that they would use in its league. */
  const pageTeam = computed(() => {
    const leagueId = pageLeague.value?.id;
    if (ownSubjectTeam.value?.league.id === leagueId) return ownSubjectTeam.value;
    return viewer.teamIn(leagueId);
  });

  /** A visitor came by this league's link or page, so an account that they make is for it. */
  const visitedSlug = useStorage("dugout.visited", "", sessionStorage);
  watchEffect(() => {
    const subject = leagueById(pageSubject.value?.().leagueId);
    const linked = leagueBySlug(router.currentRoute.value.query.league);
    const visited = subject ?? linked;
    if (viewer.user) visitedSlug.value = "";
    else if (visited) visitedSlug.value = visited.slug;
  });
  watch(pickedId, () => (visitedSlug.value = ""));

  watchEffect(() => {
    if (!pageLeague.value) return;
    const { brand, accent } = palette(pageLeague.value.theme);
    const { primary, brandInk } = darkPalette(brand);
    const { style } = document.documentElement;
    style.setProperty("--color-brand", brand);
    style.setProperty("--color-accent", accent);
    style.setProperty("--dark-primary", primary);
    style.setProperty("--dark-brand-ink", brandInk);
    document.querySelector("meta[name=theme-color]")?.setAttribute("content", brand);
  });

  /** This is the way to a commissioner's desk: this league's, or else the first that the viewer runs. */
  const desk = computed(() => {
    const commissioned = [league.value, ...leagues.value].find(
      (league) => league && viewer.isCommissionerOf(league.id),
    );
    return commissioned && `/desk/${commissioned.slug}`;
  });

  /** For a visitor, this says whether a new account could. */
  const mayFoundLeague = computed(() => !!(viewer.user?.mayFoundLeague ?? server.value?.usersMayFoundLeagues));

  return {
    load,
    leagues,
    leagueById,
    leagueBySlug,
    server,
    league,
    pickedId,
    desk,
    mayFoundLeague,
    visitedSlug,
    pageSubject,
    pageLeague,
    pageTeam,
  };
});

/**
 * Gives a screen the league that it works in. Each screen is made anew when the league changes, and none before it has
 * loaded.
 */
export function useLeague(): LeagueFragment {
  const { league } = useSite();
  if (!league) throw new Error("a screen was shown before its league had loaded");
  return league;
}
