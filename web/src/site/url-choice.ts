// Keeps what a user picks in the URL, so that a link shows the same page.
import { type WritableComputedRef, computed } from "vue";
import { useRoute, useRouter } from "vue-router";

/** A URL has this in place of a season's id, for every game. */
export const ALL_TIME = "all";

/** Gives one part of the URL's query. It is empty if the URL has none. */
export function useUrlChoice(name: string): WritableComputedRef<string> {
  const route = useRoute();
  const router = useRouter();
  return computed({
    get() {
      const value = route.query[name];
      return typeof value === "string" ? value : "";
    },
    set(value) {
      router.replace({ query: { ...route.query, [name]: value || undefined } });
    },
  });
}
