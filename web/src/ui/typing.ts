// Reads what is typed into number fields and search fields.
import { refDebounced } from "@vueuse/core";
import { type Ref, computed } from "vue";

const TYPING_PAUSE_MS = 250;
const LARGEST_GRAPHQL_INT = 2 ** 31 - 1;

/** A number field holds a number, or "" while it is empty. */
export type NumberFieldValue = number | string;

/** Gives the nearest whole number from 0 that fits GraphQL's `Int`, or nothing if the field is empty. */
export function wholeNumber(typed: NumberFieldValue): number | undefined {
  if (typeof typed !== "number") return undefined;
  return Math.min(Math.max(Math.round(typed), 0), LARGEST_GRAPHQL_INT);
}

/** Follows `typed` once it has stopped changing, so that a search is not sent for each key. */
export function afterTypingPause<Value>(typed: () => Value): Readonly<Ref<Value>> {
  return refDebounced(computed(typed), TYPING_PAUSE_MS);
}
