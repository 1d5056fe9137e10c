// Says what a notification is about.
import type { NotificationFragment } from "#graphql";

const KNOWN_PAGE = /\/((games|listings|trades|teams|disputes|decks|competitions|drafts|rosters)\/[^/]+|leagues|feats)$/;

/** Gives a notification's page on this site. Its URL may lead to another front end of the league. */
export function pageOfNotification({ url }: NotificationFragment): string {
  return KNOWN_PAGE.exec(new URL(url).pathname)?.[0] ?? "/profile";
}

export function isAchievementOrLevelUp({ kind }: NotificationFragment): boolean {
  return kind === "ACHIEVEMENT" || kind === "LEVEL_UP";
}
