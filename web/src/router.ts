import { type RouteLocationNormalized, type RouteRecordRaw, createRouter, createWebHistory } from "vue-router";
import { scrollBehavior } from "./shell/scroll";

declare module "vue-router" {
  interface RouteMeta {
    title?: string;
    /** The part of the navigation that it is under. */
    section?: Section;
    needs?: "user" | "team";
    /** It draws its own header and navigation. */
    isFullScreen?: boolean;
  }
}

export type Section = "play" | "league" | "cards" | "market" | "inbox";
type Screen = () => Promise<unknown>;

function screen(path: string, title: string, component: Screen, meta: RouteRecordRaw["meta"] = {}): RouteRecordRaw {
  return { path, component, props: true, meta: { title, ...meta } } as RouteRecordRaw;
}

const own = (section: Section) => ({ section, needs: "team" }) as const;
const office = { section: "league", needs: "user" } as const;

export const router = createRouter({
  history: createWebHistory(),
  scrollBehavior,
  routes: [
    screen("/", "Play", () => import("./play/HomeScreen.vue"), { section: "play" }),
    screen("/gauntlet", "Gauntlet", () => import("./gauntlet/GauntletScreen.vue"), own("play")),
    screen("/feats", "Feats", () => import("./feats/FeatsScreen.vue"), own("play")),
    screen("/orders", "Standing orders", () => import("./teams/OrdersScreen.vue"), own("play")),
    screen("/history", "History", () => import("./play/HistoryScreen.vue"), own("play")),
    screen("/games/:id", "Game", () => import("./game/GameScreen.vue"), { isFullScreen: true }),

    screen("/competitions", "Seasons", () => import("./competitions/CompetitionsScreen.vue"), { section: "league" }),
    screen("/competitions/:id", "Season", () => import("./competitions/CompetitionScreen.vue"), { section: "league" }),
    screen("/watch", "Watch", () => import("./play/WatchScreen.vue"), { section: "league" }),
    screen("/leagues", "Leagues", () => import("./league/LeaguesScreen.vue"), { section: "league" }),
    screen("/join/:slug", "Join a league", () => import("./league/JoinScreen.vue"), { section: "league" }),
    screen("/leagues/new", "New league", () => import("./desk/rules/NewLeagueScreen.vue"), office),
    screen("/desk/:slug/:part?", "Commissioner's desk", () => import("./desk/DeskScreen.vue"), office),
    screen("/disputes/:id", "Dispute", () => import("./disputes/DisputeScreen.vue"), office),

    screen("/cards", "Collection", () => import("./cards/CollectionScreen.vue"), own("cards")),
    screen("/cards/:id", "Card", () => import("./cards/CardScreen.vue"), { section: "cards" }),
    screen("/decks", "Decks", () => import("./decks/DecksScreen.vue"), own("cards")),
    screen("/decks/new", "New deck", () => import("./decks/DeckScreen.vue"), own("cards")),
    screen("/decks/:id", "Deck", () => import("./decks/DeckScreen.vue"), own("cards")),
    screen("/packs", "Packs", () => import("./packs/PacksScreen.vue"), own("cards")),
    screen("/craft", "Craft", () => import("./crafting/CraftScreen.vue"), own("cards")),

    screen("/market", "Market", () => import("./market/MarketScreen.vue"), { section: "market" }),
    screen("/selling", "Selling", () => import("./market/SellingScreen.vue"), own("market")),
    screen("/listings/:id", "Listing", () => import("./market/ListingScreen.vue"), { section: "market" }),
    screen("/ledger", "Ledger", () => import("./ledger/LedgerScreen.vue"), own("market")),
    screen("/trades", "Trades", () => import("./trades/TradesScreen.vue"), own("market")),
    screen("/trades/new", "New trade", () => import("./trades/ProposeScreen.vue"), own("market")),
    screen("/trades/:id", "Trade", () => import("./trades/TradeScreen.vue"), { section: "market", needs: "user" }),

    screen("/inbox", "Inbox", () => import("./inbox/InboxScreen.vue"), { section: "inbox", needs: "user" }),
    screen("/teams/:id", "Team", () => import("./teams/TeamScreen.vue")),
    screen("/profile", "Profile", () => import("./account/ProfileScreen.vue"), { needs: "user" }),
    screen("/settings", "Settings", () => import("./account/SettingsScreen.vue"), { needs: "user" }),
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

/** A secret in a link's fragment, which no server or proxy sees. */
export function fromFragment(route: RouteLocationNormalized, name: string): string | undefined {
  return new URLSearchParams(route.hash.slice(1)).get(name) ?? undefined;
}

/** The page to go to after signing in. Only this site's. */
export function nextPage(route: RouteLocationNormalized): string {
  const { next } = route.query;
  return typeof next === "string" && /^\/(?![/\\])/.test(next) ? next : "/";
}
