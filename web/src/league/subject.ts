// Lets a screen tell the header what it is about.
import { type ComputedRef, computed, onScopeDispose } from "vue";
import type { OwnTeamFragment } from "#graphql";
import { type PageSubject, useSite } from "./store";

/**
 * Says which league and team a screen is about, so that the header shows them. The active team does not change.
 * Gives the viewer's team that the header then shows, which is the one to spend from.
 */
export function usePageSubject(subject: () => PageSubject): ComputedRef<OwnTeamFragment | undefined> {
  const site = useSite();
  site.pageSubject = subject;
  onScopeDispose(() => {
    // The next screen may have been set up already.
    if (site.pageSubject === subject) site.pageSubject = undefined;
  });
  return computed(() => site.pageTeam);
}
