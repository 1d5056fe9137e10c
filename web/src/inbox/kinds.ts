import type { NotificationKind } from "#graphql";
import { words } from "@/format";

/** The name of each kind of news, under the heading that it has among the preferences. */
const GROUPS: Record<string, Partial<Record<NotificationKind, string>>> = {
  Games: {
    CHALLENGE: "Challenge",
    MATCH_FOUND: "Opponent found",
    GAME_STARTED: "Game started",
    YOUR_TURN: "Your turn",
    DEADLINE_NEAR: "Time running out",
    GAME_OVER: "Game over",
    DISPUTE: "Disputed play",
    RESULT_CORRECTED: "Result corrected",
  },
  Seasons: {
    SCHEDULED: "Scheduled game",
    DECK_AT_RISK: "Deck lost a card",
    DECK_MENDED: "Deck filled for you",
    TITLE: "Title won",
    PRIZE: "Prize",
  },
  Market: {
    SALE: "Sale",
    LISTING_EXPIRED: "Listing expired",
    TRADE_OFFER: "Trade offer",
    TRADE_APPROVAL: "Trade to approve",
  },
  Teams: {
    INVITATION: "Invitation",
    LEAGUE_INVITATION: "League invitation",
    MANAGER_CHANGED: "Change of GM",
    TEAM_CHANGED: "Team renamed, merged or removed",
    GRANT: "Coins or packs given",
    CARD_MOVED: "Cards moved",
  },
  Rewards: {
    LEVEL_UP: "New level",
    ACHIEVEMENT: "Achievement",
    WEEKLY_HAND: "Pay for weekly feats",
    STAKES_SETTLED: "Stakes settled",
  },
};
/** For the kinds that a later server adds. */
const OTHER = "Other";

export const NEWS_GROUPS = [...Object.keys(GROUPS), OTHER];

export function newsGroup(kind: NotificationKind): string {
  return NEWS_GROUPS.find((group) => GROUPS[group]?.[kind]) ?? OTHER;
}

export function newsName(kind: NotificationKind): string {
  return GROUPS[newsGroup(kind)]?.[kind] ?? words(kind);
}
