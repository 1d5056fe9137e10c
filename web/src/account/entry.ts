import { watchEffect } from "vue";
import { type RouteLocationNormalized, useRoute, useRouter } from "vue-router";
import { userId } from "@/api/tokens";
import { nextPage } from "@/router";

/** The page that a league's link leads to. */
export const joinPage = (slug: string): string => `/join/${encodeURIComponent(slug)}`;

/** What a link from one way in to another must carry along. */
export function entryQuery({ query }: RouteLocationNormalized) {
  return { next: query.next, league: query.league };
}

/** The page that was asked for, or else that of the league whose link was followed. */
export function destination(route: RouteLocationNormalized, slug = route.query.league?.toString()): string {
  return slug && !route.query.next ? joinPage(slug) : nextPage(route);
}

/** For the ways in: once someone is signed in, by this tab or another, they go on to where they were bound. */
export function leaveOnceSignedIn(next?: () => string | undefined): void {
  const router = useRouter();
  const asked = destination(useRoute());
  watchEffect(() => userId.value && router.replace(next?.() ?? asked), { flush: "sync" });
}
