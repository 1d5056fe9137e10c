// The rules of the cache: which queries it keeps, and which go stale after a mutation, a subscription's message or a
// reconnection. A stale query that is on screen loads again at once, and its old replies are never shown again.
import type { NewsSubscription, NotificationKind } from "#graphql";
import type { MutationName, OperationName } from "./operations";
import {
  CARDS,
  COINS,
  DECKS,
  DISPUTES,
  DRAFT,
  GAME_LISTS,
  GAUNTLETS,
  LISTINGS,
  NOTHING,
  OFFERS,
  PROGRESS,
  SCHEDULE,
  TEAMS,
  TRADE,
  WHOLE_LEAGUE,
  type Queries,
} from "./query-groups";
import { STALE_AFTER_PLAYING_A_FRANCHISE } from "./staleness-of-franchises";
import { STALE_AFTER_INTEGRATING } from "./staleness-of-integrations";
import { STALE_AFTER_RUNNING_A_LEAGUE } from "./staleness-of-leagues";
import { STALE_AFTER_SPEAKING } from "./staleness-of-people";
import { CACHED_SITE_PAGES } from "./staleness-of-site";

/**
 * A screen shows the last reply to one of these at once, while it asks for a newer one.
 * Other queries always wait for the server, since they fill in a form, quote a price or drive a game.
 */
export const CACHED_QUERIES: ReadonlySet<OperationName> = new Set<OperationName>([
  "Collection",
  "Competitions",
  "Completion",
  "Craftable",
  "Decks",
  "FeatWeeks",
  "Feats",
  "Fixtures",
  "FranchiseTeams",
  "FreeAgents",
  "Gauntlets",
  "Help",
  "Inbox",
  "Leaders",
  "Ledger",
  "LiveGames",
  "MyGames",
  "Offers",
  "OpenGames",
  "Profile",
  "Purchases",
  "Records",
  "Sales",
  "SealedPacks",
  "Stars",
  "TeamGames",
  "TeamListings",
  "Transactions",
  ...CACHED_SITE_PAGES,
]);

/** A new mutation does not pass the type checker until it is listed here. */
const STALE_AFTER_MUTATION: Record<MutationName, Queries> = {
  // A change of user empties the whole cache, so signing in and out need no rule.
  Register: NOTHING,
  SignIn: NOTHING,
  DiscordSignIn: NOTHING,
  SignOut: NOTHING,
  DeleteAccount: NOTHING,
  RequestReset: NOTHING,
  ResetPassword: NOTHING,

  // These change the account.
  ChangePassword: ["Account"],
  RequestConfirmation: ["Account"],
  ConfirmEmail: ["Account"],
  DiscordLink: ["Account", "Viewer"],
  DiscordUnlink: ["Account"],
  SetPreferences: ["Account"],
  SetTelemetry: ["Viewer"],
  RecordEvents: NOTHING,
  MarkRead: ["Inbox", "Viewer"],
  SetTutorial: ["Tutorial"],
  CompleteStep: NOTHING,

  // These change who manages a team, and how.
  JoinLeague: TEAMS,
  LeaveLeague: TEAMS,
  SyncTeam: [...TEAMS, ...CARDS],
  Invite: TEAMS,
  AnswerInvitation: [...TEAMS, ...GAME_LISTS],
  AnswerAppointment: [...TEAMS, ...GAME_LISTS],
  RemoveManager: [...TEAMS, ...GAME_LISTS],
  SetTeamOrders: ["TeamOrders"],

  // These change a team's decks, cards and coins. A refusal over a price also brings the new price.
  CreateDeck: DECKS,
  UpdateDeck: DECKS,
  DeleteDeck: DECKS,
  BuyPack: ["PackShop", "SealedPacks", ...COINS],
  OpenPack: ["SealedPacks", ...CARDS],
  Craft: [...CARDS, ...PROGRESS],
  QuickSell: ["Site", ...CARDS, ...COINS],
  List: LISTINGS,
  Reprice: LISTINGS,
  CancelListing: LISTINGS,
  Buy: [...LISTINGS, ...COINS],
  Propose: OFFERS,
  Counter: OFFERS,
  DeclineOffer: OFFERS,
  CancelOffer: OFFERS,
  AcceptOffer: TRADE,
  ReviewTrade: TRADE,
  ChooseFeat: ["Feats", "FeatWeeks"],
  Stake: ["Stakes", ...COINS],

  // These set a game up or play it.
  JoinQueue: ["Underway", ...GAME_LISTS],
  LeaveQueue: ["Underway"],
  CreateGame: GAME_LISTS,
  Rematch: GAME_LISTS,
  Accept: GAME_LISTS,
  Ready: GAME_LISTS,
  Decline: GAME_LISTS,
  CancelGame: GAME_LISTS,
  Decide: GAME_LISTS,
  Declare: GAME_LISTS,
  CallRoll: NOTHING,
  Substitute: GAME_LISTS,
  Undo: GAME_LISTS,
  Concede: GAME_LISTS,
  SetGameOrders: GAME_LISTS,
  SetLineup: NOTHING,
  Say: NOTHING,
  FileDispute: DISPUTES,
  StartGauntlet: [...GAUNTLETS, ...COINS],
  DraftCard: GAUNTLETS,
  PlayGauntlet: [...GAUNTLETS, ...GAME_LISTS],
  RetireGauntlet: GAUNTLETS,

  ...STALE_AFTER_RUNNING_A_LEAGUE,
  ...STALE_AFTER_PLAYING_A_FRANCHISE,
  ...STALE_AFTER_SPEAKING,
  ...STALE_AFTER_INTEGRATING,
};

/** A notification says little of what has changed, so each makes stale whatever other people can do to the viewer. */
const STALE_AFTER_ANY_NOTIFICATION: Queries = [
  "Inbox",
  "Underway",
  "FranchiseYear",
  "MyGames",
  "OpenGames",
  "Team",
  "Listing",
  "TeamListings",
  "Purchases",
  "SealedPacks",
  "Stakes",
  ...COINS,
  ...PROGRESS,
  ...OFFERS,
  ...DISPUTES,
];

/** `GamePage` is here for a lobby's warning about its deck, which changes while the game itself does not. */
const CARDS_MOVED: Queries = ["GamePage", ...CARDS];

/** Some kinds of notification make more stale. `Site` is here since the league in question may be a new one. */
const STALE_AFTER_NOTIFICATION: Partial<Record<NotificationKind, Queries>> = {
  SALE: CARDS_MOVED,
  TRADE_OFFER: CARDS_MOVED,
  CARD_MOVED: CARDS_MOVED,
  DECK_AT_RISK: CARDS_MOVED,
  DECK_MENDED: CARDS_MOVED,
  ROSTER_CHANGED: [...CARDS_MOVED, ...DRAFT],
  LISTING_EXPIRED: CARDS,
  GAME_OVER: GAME_LISTS,
  INVITATION: ["Site"],
  LEAGUE_INVITATION: ["Site"],
  MANAGER_CHANGED: ["Site"],
  TEAM_CHANGED: ["Site", "GamePage", ...WHOLE_LEAGUE],
};

/** `MarketNews` is left out: cards must not move under a finger, so the market only offers to show what is new. */
const STALE_AFTER_MESSAGE: Partial<Record<OperationName, Queries>> = {
  OfferNews: TRADE,
  Rewards: [...COINS, ...PROGRESS, ...GAME_LISTS],
  MatchFound: ["Underway"],
  // Nothing else announces a simulated game.
  CompetitionNews: [...SCHEDULE, "TeamGames"],
};

/** Notifications and news of offers cannot resume, so any that came while the socket was down have been missed. */
export const STALE_AFTER_CONNECTING: Queries = ["Market", ...STALE_AFTER_ANY_NOTIFICATION];

/** `Site` is large, and at the first connection it has only just been loaded. */
export const STALE_AFTER_RECONNECTING: Queries = ["Site", ...STALE_AFTER_CONNECTING];

/** Nothing announces that a gauntlet has counted a game and paid for it, so its screen watches for that. */
export const STALE_AFTER_GAUNTLET_RESULT: Queries = ["Gauntlets", ...COINS];

/**
 * Gives what a mutation makes stale, whatever its outcome: a refusal often means that the screen was out of date, and
 * a mutation whose reply was lost may have been carried out.
 */
export function staleAfterMutation(name: OperationName, variables: unknown): Queries {
  const { input } = variables as { input?: { dryRun?: boolean } };
  return input?.dryRun ? NOTHING : STALE_AFTER_MUTATION[name as MutationName];
}

/** Gives what one message of a subscription makes stale. */
export function staleAfterMessage(name: OperationName, data: unknown): Queries {
  if (name !== "News") return STALE_AFTER_MESSAGE[name] ?? NOTHING;
  const { kind } = (data as NewsSubscription).notifications;
  return [...STALE_AFTER_ANY_NOTIFICATION, ...(STALE_AFTER_NOTIFICATION[kind] ?? NOTHING)];
}
