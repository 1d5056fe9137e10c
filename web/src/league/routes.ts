// The screens for finding, founding and running a league, and for running the server.
import { screen } from "../screens";

const FOR_OFFICIALS = { section: "league", needs: "user" } as const;

export const LEAGUE_ROUTES = [
  screen("/leagues", "Leagues", () => import("./LeaguesScreen.vue"), { section: "league", isWide: true }),
  screen("/found", "Found a league", () => import("../founding/FoundScreen.vue"), { section: "league" }),
  screen("/join", "Join a league", () => import("./joining/InvitationScreen.vue"), { section: "league" }),
  screen("/join/:slug", "Join a league", () => import("./joining/JoinScreen.vue"), { section: "league" }),
  screen("/leagues/new", "New league", () => import("../desk/rules/NewLeagueScreen.vue"), FOR_OFFICIALS),
  screen("/desk/:slug/:part?", "Commissioner's desk", () => import("../desk/DeskScreen.vue"), FOR_OFFICIALS),
  screen("/disputes/:id", "Dispute", () => import("../disputes/DisputeScreen.vue"), FOR_OFFICIALS),
  screen("/admin/:part?", "Admin", () => import("../admin/AdminScreen.vue"), { needs: "user" }),
  screen("/first-admin", "Become the admin", () => import("../admin/FirstAdminScreen.vue")),
];
