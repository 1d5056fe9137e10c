// Works out where signing in or registering leads.
import { watchEffect } from "vue";
import { type RouteLocationNormalized, useRoute, useRouter } from "vue-router";
import { userId } from "@/api/tokens";
import { nextPage } from "@/router";

/** Gives the page that a league's link leads to. */
export const joinPage = (slug: string): string => `/join/${encodeURIComponent(slug)}`;

/** These pages need an account, and no team in any league that exists. Each says what the visitor does there. */
const ACCOUNT_ONLY_PAGES = new Map([
  ["/found", "found your league"],
  ["/join", "join the league"],
  ["/first-admin", "become the admin"],
]);

/** Gives what the visitor is on their way to do, if they should get no team for it. */
export const accountOnlyPurpose = (route: RouteLocationNormalized): string | undefined =>
  ACCOUNT_ONLY_PAGES.get(nextPage(route));

/** Gives the query that a link to the sign-in or registration page must carry along. */
export function entryQuery({ path, query, params }: RouteLocationNormalized) {
  const league = path.startsWith("/join/") ? params.slug : query.league;
  return { next: ACCOUNT_ONLY_PAGES.has(path) ? path : query.next, league };
}

/** Gives the page that was asked for, or else that of the league whose link was followed. */
export function destination(route: RouteLocationNormalized, slug = route.query.league?.toString()): string {
  return slug && !route.query.next ? joinPage(slug) : nextPage(route);
}

/** Signing in makes the page anew, and the new one has forgotten its league, so it must not pick another way out. */
let isLeaving = false;

/** Leaves a sign-in or registration page for the page that was asked for, once this tab or another has signed in. */
export function leaveOnceSignedIn(next?: () => string | undefined): void {
  const router = useRouter();
  const asked = destination(useRoute());
  watchEffect(
    () => {
      if (!userId.value || isLeaving) return;
      isLeaving = true;
      router.replace(next?.() ?? asked).finally(() => (isLeaving = false));
    },
    { flush: "sync" },
  );
}
