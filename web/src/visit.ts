// Keeps what a page held when it was left, such as its filters, so that Back and Forward show it as it was.
import { type InjectionKey, inject, watch } from "vue";
import { userId } from "./api/tokens";
import { randomText } from "./random";

/** A browser's history holds about this many entries. */
const MOST_VISITS = 50;

/** A sheet provides this. It starts afresh each time that it opens, and shares nothing with the page under it. */
export const IS_IN_SHEET: InjectionKey<boolean> = Symbol("is in a sheet");

const visits = new Map<string, Map<string, unknown>>();
watch(userId, () => visits.clear(), { flush: "sync" });

/** Gives the memory of this entry of the browser's history. Only a component's setup may ask for it. */
export function useVisit(): Map<string, unknown> {
  if (inject(IS_IN_SHEET, false)) return new Map();
  if (!history.state.visit) history.replaceState({ ...history.state, visit: randomText() }, "");

  // An entry keeps its state when another page replaces it.
  const key = history.state.visit + location.pathname;
  const visit = visits.get(key) ?? new Map();
  visits.set(key, visit);
  const [oldest] = visits.keys();
  if (oldest && visits.size > MOST_VISITS) visits.delete(oldest);
  return visit;
}

/** Gives `fresh`, which is a ref or a reactive object, or after Back or Forward the one that the page had then. */
export function rememberForBack<State extends object>(name: string, fresh: State): State {
  const visit = useVisit();
  if (!visit.has(name)) visit.set(name, fresh);
  return visit.get(name) as State;
}
