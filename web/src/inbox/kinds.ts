// Names and groups the kinds of notification.
import type { NotificationKind } from "#graphql";
import { enumLabel } from "@/format";

/** Each kind of notification has a name, and a heading among the preferences. */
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
  Franchises: {
    DRAFT_TURN: "Turn in a draft",
    ROSTER_CHANGED: "Roster changed",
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
/** This group takes the kinds that a later server adds. */
const OTHER = "Other";

export const NOTIFICATION_GROUPS = [...Object.keys(GROUPS), OTHER];

export function notificationGroup(kind: NotificationKind): string {
  return NOTIFICATION_GROUPS.find((group) => GROUPS[group]?.[kind]) ?? OTHER;
}

export function notificationLabel(kind: NotificationKind): string {
  return GROUPS[notificationGroup(kind)]?.[kind] ?? enumLabel(kind);
}
