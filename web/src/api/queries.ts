// Loads what a screen shows and keeps it fresh, in the one shape that `<LoadState>` displays.
import { type AnyVariables, type CombinedError, stringifyVariables } from "@urql/core";
import { useDocumentVisibility, useIntervalFn } from "@vueuse/core";
import { computed, onScopeDispose, reactive, ref, shallowRef, watch } from "vue";
import type { PageFragment } from "#graphql";
import { useVisit } from "@/visit";
import { fetchQuery, readCache, reloadWhenStale } from "./client";
import { type Operation, operationName } from "./operations";
import { onConnect } from "./socket";
import { userId } from "./tokens";

/** The state of a query. */
export interface Load {
  error: CombinedError | undefined;
  /** Whether there is an answer to show, though a newer one may be on its way. */
  isLoaded: boolean;
  /** Asks the server again. This is for a retry or a poll: a mutation needs only its rule in `staleness.ts`. */
  reload(): unknown;
}

/** The state of a list that is loaded a page at a time. */
export interface Pages<Item> extends Load {
  items: Item[];
  total: number;
  hasMore: boolean;
  isBusy: boolean;
  more(): unknown;
}

/** Runs tasks of which only the newest counts. Whoever waits for an older one waits for the newest too. */
function newestOnly() {
  let started = 0;
  let newest: Promise<void> | undefined;

  return async function run(task: (isSuperseded: () => boolean) => Promise<void>): Promise<void> {
    started += 1;
    const number = started;
    newest = task(() => number !== started);
    let awaited;
    while (awaited !== newest) {
      awaited = newest;
      await awaited;
    }
  };
}

/** Loads a query, and again when it goes stale or `variables` changes. It waits while `variables` gives nothing. */
export function useLoad<Data, Variables extends AnyVariables>(
  query: Operation<Data, Variables>,
  variables: () => NoInfer<Variables> | undefined,
) {
  const data = shallowRef<Data>();
  const error = shallowRef<CombinedError>();
  const run = newestOnly();

  function reload(): Promise<void> {
    return run(async (isSuperseded) => {
      const given = variables();
      if (!given) return;
      const result = await fetchQuery(query, given);
      if (isSuperseded()) return;
      error.value = result.error;
      // A failed reload keeps what was there.
      if (result.data) data.value = result.data;
    });
  }

  function start(): void {
    const given = variables();
    const cached = given && readCache(query, given);
    if (cached) data.value = cached;
    reload();
  }

  // The variables are compared as text, so that an equal object does not ask again.
  watch(() => stringifyVariables(variables()), start, { immediate: true });
  reloadWhenStale(operationName(query), reload);
  retryOnConnect(() => error.value, reload);
  return reactive({ data, error, isLoaded: computed(() => !!data.value), reload });
}

/** Loads a query about whoever is signed in, for a store that outlives a change of user. It forgets the last user's. */
export function useViewerLoad<Data>(query: Operation<Data, Record<string, never>>) {
  const load = useLoad(query, () => (userId.value ? {} : undefined));
  watch(
    userId,
    () => {
      load.data = undefined;
      load.error = undefined;
      load.reload();
    },
    { flush: "sync" },
  );
  return load;
}

/** One page of a list, as the server gives it. */
interface Connection<Item> {
  nodes: Item[];
  totalCount: number;
  pageInfo: PageFragment;
}

/** Gives a page whose items have been converted, or nothing if there is no page. */
export function withNodes<From, To>(
  page: Connection<From> | null | undefined,
  convert: (nodes: From[]) => To[],
): Connection<To> | undefined {
  if (!page) return undefined;
  return { ...page, nodes: convert(page.nodes) };
}

/**
 * Loads a list a page at a time. After Back or Forward it shows the pages that it had then, while it loads them again.
 */
export function usePages<Data, Variables extends { after?: string | null }, Item>(
  query: Operation<Data, Variables>,
  variables: () => NoInfer<Variables>,
  pick: (data: Data) => Connection<Item> | null | undefined,
): Pages<Item> {
  const visit = useVisit();
  const listName = computed(() => `${operationName(query)} ${stringifyVariables(variables())}`);
  const pagesBeforeBack = visit.get(listName.value) as Connection<Item>[] | undefined;
  const pages = shallowRef(pagesBeforeBack ?? cachedFirstPage());
  const error = shallowRef<CombinedError>();
  const isBusy = ref(false);
  const lastPage = computed(() => pages.value?.at(-1));
  const run = newestOnly();
  /** The name of the list that `pages` belong to, which lags behind a change of the variables. */
  let loadedName = listName.value;

  function variablesAfter(page: Connection<Item> | undefined): Variables {
    return { ...variables(), after: page?.pageInfo.endCursor };
  }

  function cachedFirstPage(): Connection<Item>[] | undefined {
    const data = readCache(query, variablesAfter(undefined));
    const page = data && pick(data);
    return page ? [page] : undefined;
  }

  /** Adds pages to `kept` until there are `pageCount`, and then shows them all at once. */
  function load(kept: Connection<Item>[], pageCount: number): Promise<void> {
    return run(async (isSuperseded) => {
      const loaded = [...kept];
      let failure: CombinedError | undefined;
      isBusy.value = true;
      while (loaded.length < pageCount && loaded.at(-1)?.pageInfo.hasNextPage !== false) {
        const result = await fetchQuery(query, variablesAfter(loaded.at(-1)));
        if (isSuperseded()) return;
        failure = result.error;
        const page = result.data && pick(result.data);
        if (!page) break;
        loaded.push(page);
      }
      error.value = failure;
      isBusy.value = false;
      if (failure) return;
      pages.value = loaded;
      loadedName = listName.value;
    });
  }

  const reload = () => load([], pages.value?.length || 1);
  const more = () => load(pages.value ?? [], (pages.value?.length ?? 0) + 1);

  reload();
  watch(listName, () => load([], 1));
  reloadWhenStale(operationName(query), reload);
  retryOnConnect(() => error.value, reload);
  onScopeDispose(() => visit.set(loadedName, pages.value));
  return reactive({
    items: computed(() => pages.value?.flatMap((page) => page.nodes) ?? []),
    total: computed(() => lastPage.value?.totalCount ?? 0),
    hasMore: computed(() => !!lastPage.value?.pageInfo.hasNextPage),
    isLoaded: computed(() => !!pages.value),
    error,
    isBusy,
    reload,
    more,
  }) as Pages<Item>;
}

function retryOnConnect(error: () => CombinedError | undefined, reload: () => unknown): void {
  onConnect(() => {
    if (error()) reload();
  });
}

/** Reloads a query whose changes nothing announces, while the tab is visible and `isNeeded` says so. */
export function poll(load: Load, seconds: number, isNeeded: () => boolean = () => true): void {
  const visibility = useDocumentVisibility();
  useIntervalFn(() => {
    if (visibility.value === "visible" && isNeeded()) load.reload();
  }, seconds * 1000);
}
