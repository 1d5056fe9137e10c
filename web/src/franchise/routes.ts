// The screens of a franchise league.
import { forFranchise, screen } from "../screens";

const IN_ROSTERS = { section: "cards" } as const;
const FOR_A_GM = { section: "cards", needs: "user" } as const;

export const FRANCHISE_ROUTES = [
  screen("/rosters", "Teams", () => import("../rosters/RostersScreen.vue"), forFranchise("cards", "/cards")),
  screen("/rosters/:id", "Roster", () => import("../rosters/RosterScreen.vue"), IN_ROSTERS),
  screen("/rosters/:id/edit", "Set the roster", () => import("../rosters/EditRosterScreen.vue"), FOR_A_GM),
  screen("/rosters/:id/keepers", "Keepers", () => import("../rosters/KeepersScreen.vue"), FOR_A_GM),
  screen("/drafts", "Draft", () => import("../draft-room/LatestDraftScreen.vue"), forFranchise("cards", "/cards")),
  screen("/drafts/:id", "Draft", () => import("../draft-room/DraftScreen.vue"), IN_ROSTERS),
  screen(
    "/free-agents",
    "Free agents",
    () => import("../moves/FreeAgentsScreen.vue"),
    forFranchise("market", "/market"),
  ),
  screen(
    "/transactions",
    "Transactions",
    () => import("../moves/TransactionsScreen.vue"),
    forFranchise("market", "/market"),
  ),
];
