// The cache's rules for the pages of a league's site.
import type { Queries } from "./query-groups";

/** `TeamPage` is left out since it fills in the team's forms, and `WatchPage` since old scores would mislead. */
export const CACHED_SITE_PAGES: Queries = ["LeaguePage", "PlayerPage", "StatsPage"];

/** A team's page shows what these do, so it goes stale with any of them. */
export const SHOWN_BY_TEAM_PAGE: Queries = ["Team", "TeamGames", "Roster"];
