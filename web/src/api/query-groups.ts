// Each group lists the queries that show one thing. `Deck` is in none, since the deck builder holds its own edits and
// compares versions when it saves.
import type { OperationName } from "./operations";

export type Queries = readonly OperationName[];

export const NOTHING: Queries = [];
export const COINS: Queries = ["Viewer", "Ledger"];
export const PROGRESS: Queries = ["Viewer", "Profile", "Feats", "FeatWeeks"];
export const DECKS: Queries = ["Decks", "DeckCards", "Validation", "CardsInDecks", "Craftable"];
export const ROSTERS: Queries = ["Roster", "Claims", "FreeAgents", "Transactions", "FranchiseYear", ...DECKS];
export const DRAFT: Queries = ["DraftRoom", "DraftOwnTeam"];
export const CARDS: Queries = ["Collection", "Completion", "CardDetail", ...ROSTERS];
export const LISTINGS: Queries = ["Listing", "TeamListings", "Purchases", "Sales", "Offers", ...CARDS];
export const OFFERS: Queries = ["Offer", "Offers", "TradesToApprove"];
export const TEAMS: Queries = ["Viewer", "Team", "LeagueTeams", "FranchiseTeams", ...DRAFT];
export const RULES: Queries = ["Site", "Rules", "RuleVersions"];
export const SCHEDULE: Queries = [
  "Competitions",
  "Fixtures",
  "Leaders",
  "FranchiseYear",
  "FranchiseSeason",
  "SimulateStatus",
];
export const DISPUTES: Queries = ["Dispute", "GameDisputes", "LeagueDisputes"];
export const GAUNTLETS: Queries = ["LatestGauntlet", "Gauntlets"];
/** The game's own screen is left out: it gets each new state from the mutation's reply and from a subscription. */
export const GAME_LISTS: Queries = ["MyGames", "TeamGames", "OpenGames", "LiveGames"];
export const COMMISSIONED_GAME: Queries = ["GamePage", ...GAME_LISTS, ...SCHEDULE];
export const TRADE: Queries = [...OFFERS, ...CARDS, ...COINS, ...PROGRESS];
export const WHOLE_LEAGUE: Queries = [...TEAMS, ...CARDS, ...COINS, ...SCHEDULE, ...GAME_LISTS];
