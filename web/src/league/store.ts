import { useStorage } from "@vueuse/core";
import { defineStore } from "pinia";
import { computed, watchEffect } from "vue";
import { type LeagueFragment, SiteDocument } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useLoad } from "@/api/queries";
import { palette } from "./theme";

/** The server, and the league whose colours the page wears: the team's, one that was picked, or a commissioner's own. */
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

  watchEffect(() => {
    if (!league.value) return;
    const { brand, accent } = palette(league.value.theme);
    document.documentElement.style.setProperty("--color-brand", brand);
    document.documentElement.style.setProperty("--color-accent", accent);
    document.querySelector("meta[name=theme-color]")?.setAttribute("content", brand);
  });

  /** The way to a commissioner's desk: this league's, or else the first that the viewer runs. */
  const desk = computed(() => {
    const run = [league.value, ...leagues.value].find((league) => league && viewer.runs(league.id));
    return run && `/desk/${run.slug}`;
  });

  return { load, leagues, server, league, pickedId, desk };
});

/** For a screen. Each is made anew when the league changes, and none before it has loaded. */
export function useLeague(): LeagueFragment {
  const { league } = useSite();
  if (!league) throw new Error("a screen was shown before its league had loaded");
  return league;
}
