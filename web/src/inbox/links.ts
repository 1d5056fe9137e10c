import type { NotificationFragment } from "#graphql";

/** Its page here. The URL itself may lead to another front end of the league. */
export function pageOf({ url }: NotificationFragment): string {
  return (
    /\/((games|listings|trades|teams|disputes|decks|competitions)\/[^/]+|leagues|feats)$/.exec(
      new URL(url).pathname,
    )?.[0] ?? "/profile"
  );
}

export function isHonour({ kind }: NotificationFragment): boolean {
  return kind === "ACHIEVEMENT" || kind === "LEVEL_UP";
}
