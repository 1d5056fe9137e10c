// Maps each path to its screen, which is loaded on demand.
import { type RouteLocationNormalized, type RouteRecordRaw, createRouter, createWebHistory } from "vue-router";
import { FRANCHISE_ROUTES } from "./franchise/routes";
import { LEAGUE_ROUTES } from "./league/routes";
import { MANAGER_ROUTES } from "./managers/routes";
import { forCollecting, forTeam, screen } from "./screens";
import { scrollBehavior } from "./shell/scroll";
import { IN_SITE, SITE_ROUTES } from "./site/routes";

const FOR_A_COLLECTION = forCollecting(forTeam("cards"), "/rosters");
const FOR_A_BUYER = forCollecting({ section: "market" }, "/free-agents");
const FOR_A_SELLER = forCollecting(forTeam("market"), "/trades");

export const router = createRouter({
  history: createWebHistory(),
  scrollBehavior,
  routes: [
    screen("/", "Play", () => import("./play/HomeScreen.vue"), { section: "play" }),
    screen("/gauntlet", "Gauntlet", () => import("./gauntlet/GauntletScreen.vue"), forCollecting(forTeam("play"), "/")),
    screen("/feats", "Feats", () => import("./feats/FeatsScreen.vue"), forTeam("play")),
    screen("/orders", "Standing orders", () => import("./teams/OrdersScreen.vue"), forTeam("play")),
    screen("/history", "History", () => import("./play/HistoryScreen.vue"), forTeam("play")),
    screen("/games/:id", "Game", () => import("./game/GameScreen.vue"), { isFullScreen: true }),

    screen("/competitions", "Seasons", () => import("./competitions/CompetitionsScreen.vue"), IN_SITE),
    screen("/competitions/:id", "Season", () => import("./competitions/CompetitionScreen.vue"), IN_SITE),
    screen("/records", "League history", () => import("./competitions/RecordsScreen.vue"), IN_SITE),
    ...SITE_ROUTES,
    ...LEAGUE_ROUTES,
    ...FRANCHISE_ROUTES,

    screen("/cards", "Collection", () => import("./cards/CollectionScreen.vue"), FOR_A_COLLECTION),
    screen("/cards/:id", "Card", () => import("./cards/CardScreen.vue"), { section: "cards" }),
    screen("/decks", "Decks", () => import("./decks/DecksScreen.vue"), FOR_A_COLLECTION),
    screen("/decks/new", "New deck", () => import("./decks/DeckScreen.vue"), FOR_A_COLLECTION),
    screen("/decks/:id", "Deck", () => import("./decks/DeckScreen.vue"), forTeam("cards")),
    screen("/packs", "Packs", () => import("./packs/PacksScreen.vue"), FOR_A_COLLECTION),
    screen("/craft", "Craft", () => import("./crafting/CraftScreen.vue"), FOR_A_COLLECTION),

    screen("/market", "Market", () => import("./market/MarketScreen.vue"), FOR_A_BUYER),
    screen("/selling", "Selling", () => import("./market/SellingScreen.vue"), FOR_A_SELLER),
    screen("/listings/:id", "Listing", () => import("./market/ListingScreen.vue"), { section: "market" }),
    screen("/ledger", "Ledger", () => import("./ledger/LedgerScreen.vue"), forTeam("market")),
    screen("/trades", "Trades", () => import("./trades/TradesScreen.vue"), forTeam("market")),
    screen("/trades/new", "New trade", () => import("./trades/ProposeScreen.vue"), forTeam("market")),
    screen("/trades/:id", "Trade", () => import("./trades/TradeScreen.vue"), { section: "market", needs: "user" }),

    screen("/inbox", "Inbox", () => import("./inbox/InboxScreen.vue"), { section: "inbox", needs: "user" }),
    ...MANAGER_ROUTES,
    screen("/profile", "Profile", () => import("./account/ProfileScreen.vue"), { needs: "user" }),
    screen("/settings", "Settings", () => import("./account/SettingsScreen.vue"), { needs: "user" }),
    screen("/settings/tokens", "API tokens", () => import("./account/tokens/TokensScreen.vue"), { needs: "user" }),
    screen("/help", "Help", () => import("./tutorial/HelpScreen.vue")),
    screen("/activity", "Activity", () => import("./telemetry/ActivityScreen.vue"), { needs: "user" }),
    screen("/sign-in", "Sign in", () => import("./account/SignInScreen.vue")),
    screen("/register", "Start a team", () => import("./account/RegisterScreen.vue")),
    screen("/reset-password", "Reset your password", () => import("./account/ResetPasswordScreen.vue")),
    screen("/confirm-email", "Confirm your address", () => import("./account/ConfirmEmailScreen.vue")),
    screen("/unsubscribe", "Stop emails", () => import("./account/UnsubscribeScreen.vue")),
    { ...screen("/:rest(.*)*", "Not found", () => import("./shell/NotFoundScreen.vue")), props: false },
  ] as RouteRecordRaw[],
});

// A screen's script is gone once the server has been upgraded. Loading the page gets the new one.
router.onError((_, to, from) => {
  if (navigator.onLine && from.matched.length) location.assign(to.fullPath);
});

/** Reads a secret from a link's fragment, which no server or proxy sees. */
export function fromFragment(route: RouteLocationNormalized, name: string): string | undefined {
  return new URLSearchParams(route.hash.slice(1)).get(name) ?? undefined;
}

/** Gives the link to the sign-in that leads back to `route` afterwards. */
export function signInAndReturn(route: RouteLocationNormalized) {
  return { path: "/sign-in", query: { next: route.fullPath } };
}

/** Gives the page to go to after signing in, which is never on another site. */
export function nextPage(route: RouteLocationNormalized): string {
  const { next } = route.query;
  return typeof next === "string" && /^\/(?![/\\])/.test(next) ? next : "/";
}
