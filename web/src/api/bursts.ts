// Keeps queries fresh through a burst of messages, without loading them again for each.
import { useTimeoutFn } from "@vueuse/core";
import { markStale, untilFresh } from "./client";
import type { Queries } from "./query-groups";

/**
 * Gives a function to call for each message. The queries go stale `waitMs` after the first call, and again after that
 * load if more calls have come meanwhile. So one load is under way at a time, and the last follows the last message.
 */
export function useBurstRefresh(queries: Queries, waitMs: number): () => void {
  const timer = useTimeoutFn(refresh, waitMs, { immediate: false });
  let isBusy = false;
  let isBehind = false;

  async function refresh(): Promise<void> {
    isBehind = false;
    markStale(queries);
    await untilFresh();
    isBusy = isBehind;
    if (isBehind) timer.start();
  }

  return function noteChange() {
    isBehind = true;
    if (isBusy) return;
    isBusy = true;
    timer.start();
  };
}
