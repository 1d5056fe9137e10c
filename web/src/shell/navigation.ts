// Says where the main navigation and each section's tabs lead, which depends on the kind of league.
import { computed } from "vue";
import { useSite } from "@/league/store";

/** Each tab has a label, under its path. */
export type Tabs = Record<string, string>;

const COLLECTING_TABS = {
  cards: { "/cards": "Collection", "/decks": "Decks", "/packs": "Packs", "/craft": "Craft" },
  market: { "/market": "Buy", "/selling": "Selling", "/trades": "Trades", "/ledger": "Ledger" },
};

/** Gives the links of the league that the page is about. */
export function useNavigation() {
  const site = useSite();
  const franchise = computed(() => [site.pageLeague, site.league].find((league) => league?.kind === "FRANCHISE"));

  /** A link names its league if that is not the one that screens work in, so that a visitor stays in it. */
  function inLeague(path: string, league = site.pageLeague): string {
    return league && league.id !== site.league?.id ? `${path}?league=${league.slug}` : path;
  }

  const leagueTabs = computed<Tabs>(() => ({
    [inLeague("/league")]: "Home",
    [inLeague("/stats")]: "Stats",
    [inLeague("/competitions")]: "Seasons",
    [inLeague("/records")]: "History",
    [inLeague("/watch")]: "Watch",
    "/leagues": "Leagues",
    ...(site.desk && { [site.desk]: "Desk" }),
  }));

  const teamTabs = computed<{ cards: Tabs; market: Tabs }>(() => {
    const league = franchise.value;
    if (!league) return COLLECTING_TABS;
    const ownTeam = site.pageTeam?.league.id === league.id ? site.pageTeam : undefined;
    // Offers and coins are those of the active team.
    const isActive = !!ownTeam && league.id === site.league?.id;
    return {
      cards: {
        ...(ownTeam && { [`/rosters/${ownTeam.id}`]: "Your roster" }),
        [inLeague("/rosters", league)]: "Teams",
        [inLeague("/drafts", league)]: "Draft",
      },
      market: {
        [inLeague("/free-agents", league)]: "Free agents",
        ...(isActive && { "/trades": "Trades" }),
        [inLeague("/transactions", league)]: "Transactions",
        ...(isActive && { "/ledger": "Ledger" }),
      },
    };
  });

  return {
    isFranchise: computed(() => !!franchise.value),
    tabs: computed(() => ({ league: leagueTabs.value, ...teamTabs.value })),
    inLeague,
  };
}
