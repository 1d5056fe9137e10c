// The pages of a league's site, which anyone may read.
import { screen } from "../screens";

export const IN_SITE = { section: "league", isWide: true } as const;

export const SITE_ROUTES = [
  screen("/league", "League", () => import("./league/LeagueScreen.vue"), IN_SITE),
  screen("/stats", "Stats", () => import("./stats/StatsScreen.vue"), IN_SITE),
  screen("/watch", "Watch", () => import("../play/WatchScreen.vue"), IN_SITE),
  screen("/teams/:id", "Team", () => import("../teams/TeamScreen.vue"), IN_SITE),
  screen("/players/:id", "Player", () => import("./player/PlayerScreen.vue"), IN_SITE),
];
