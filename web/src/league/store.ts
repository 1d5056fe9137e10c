import { useStorage } from "@vueuse/core";
import { defineStore } from "pinia";
import { computed, shallowRef, watch, watchEffect } from "vue";
import { type LeagueFragment, SiteDocument } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useLoad } from "@/api/queries";
import { router } from "@/router";
import { palette } from "./theme";

/** Either may be left out, as while the screen is loading. */
export interface PageSubject {
  leagueId?: string;
  teamId?: string;
}

/** The server, and the league that screens work in: the active team's, one that was picked, or a commissioner's own. */
export const useSite = defineStore("site", () => {
  const viewer = useViewer();
  const load = useLoad(SiteDocument, () => ({}));
  const pickedId = useStorage("dugout.league", "");
  const leagues = computed(() => load.data?.leagues ?? []);
  const server = computed(() => load.data?.serverInfo);
  const league = computed(() => {
    const run = viewer.user?.isAdmin ? undefined : leagues.value.find(({ id }) => viewer.runs(id));
    const wanted = [viewer.team?.league.id, pickedId.value, run?.id, server.value?.defaultLeague.id];
    return wanted.map((id) => leagues.value.find((league) => league.id === id)).find(Boolean);
  });

  /** Set by `usePageSubject`. */
  const pageSubject = shallowRef<() => PageSubject>();
  const ownSubjectTeam = computed(() => viewer.user?.teams.find(({ id }) => id === pageSubject.value?.().teamId));
  /** The league whose name and colours the page wears. */
  const pageLeague = computed(() => {
    const wanted = ownSubjectTeam.value?.league.id ?? pageSubject.value?.().leagueId;
    return leagues.value.find(({ id }) => id === wanted) ?? league.value;
  });
  /** The viewer's team that the page is about, or else the one that they would use in its league. */
  const pageTeam = computed(() => {
    const candidates = [ownSubjectTeam.value, viewer.team, ...(viewer.user?.teams ?? [])];
    return candidates.find((team) => team && team.league.id === pageLeague.value?.id);
  });

  /** The league whose link or page a visitor came by. An account that they make is for that league. */
  const visitedSlug = useStorage("dugout.visited", "", sessionStorage);
  watchEffect(() => {
    const subject = leagues.value.find(({ id }) => id === pageSubject.value?.().leagueId);
    const linked = leagues.value.find(({ slug }) => slug === router.currentRoute.value.query.league);
    const visited = subject ?? linked;
    if (viewer.user) visitedSlug.value = "";
    else if (visited) visitedSlug.value = visited.slug;
  });
  watch(pickedId, () => (visitedSlug.value = ""));

  watchEffect(() => {
    if (!pageLeague.value) return;
    const { brand, accent } = palette(pageLeague.value.theme);
    document.documentElement.style.setProperty("--color-brand", brand);
    document.documentElement.style.setProperty("--color-accent", accent);
    document.querySelector("meta[name=theme-color]")?.setAttribute("content", brand);
  });

  /** The way to a commissioner's desk: this league's, or else the first that the viewer runs. */
  const desk = computed(() => {
    const run = [league.value, ...leagues.value].find((league) => league && viewer.runs(league.id));
    return run && `/desk/${run.slug}`;
  });

  return { load, leagues, server, league, pickedId, desk, visitedSlug, pageSubject, pageLeague, pageTeam };
});

/** For a screen. Each is made anew when the league changes, and none before it has loaded. */
export function useLeague(): LeagueFragment {
  const { league } = useSite();
  if (!league) throw new Error("a screen was shown before its league had loaded");
  return league;
}
