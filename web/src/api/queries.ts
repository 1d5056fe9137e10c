// What a screen loads, in the one shape that `<LoadState>` shows.
import { type AnyVariables, type CombinedError, type TypedDocumentNode, createRequest } from "@urql/core";
import { useQuery } from "@urql/vue";
import { useDocumentVisibility, useIntervalFn } from "@vueuse/core";
import { computed, onScopeDispose, reactive, ref, shallowRef, watch } from "vue";
import type { PageFragment } from "#graphql";
import { useVisit } from "@/visit";
import { client } from "./client";
import { onConnect } from "./socket";

export interface Load {
  error: CombinedError | undefined;
  /** Whether there is an answer to show, though a newer one may be on its way. */
  isLoaded: boolean;
  reload(): unknown;
}

export interface Pages<Item> extends Load {
  items: Item[];
  total: number;
  hasMore: boolean;
  isBusy: boolean;
  more(): unknown;
}

/** It runs again when `variables` changes, and waits while that gives nothing. */
export function useLoad<Data, Variables extends AnyVariables>(
  query: TypedDocumentNode<Data, Variables>,
  variables: () => NoInfer<Variables> | undefined,
) {
  const given = computed(variables);
  const result = useQuery<Data>({ query, variables: () => given.value ?? {}, pause: () => !given.value });
  const data = shallowRef<Data>();
  // A failed reload keeps what was there.
  watch(result.data, (newer) => (data.value = newer ?? data.value), { flush: "sync" });
  const reload = async (): Promise<void> => void (given.value && (await result.executeQuery()));
  onConnect(() => result.error.value && reload());
  return reactive({ data, error: result.error, isLoaded: computed(() => !!data.value), reload });
}

interface Connection<Item> {
  nodes: Item[];
  totalCount: number;
  pageInfo: PageFragment;
}

/** After Back or Forward it shows the pages that it had then, while it loads them again. */
export function usePages<Data, Variables extends { after?: string | null }, Item>(
  query: TypedDocumentNode<Data, Variables>,
  variables: () => NoInfer<Variables>,
  pick: (data: Data) => Connection<Item> | null | undefined,
): Pages<Item> {
  const visit = useVisit();
  const listName = computed(() => `pages ${createRequest(query, variables()).key}`);
  const pages = shallowRef(visit.get(listName.value) as Connection<Item>[] | undefined);
  const error = shallowRef<CombinedError>();
  const isBusy = ref(false);
  const last = computed(() => pages.value?.at(-1));
  let latest = 0;
  /** The list that `pages` are of, which lags behind a change of the variables. */
  let loadedName = listName.value;

  async function load(kept: Connection<Item>[], count: number): Promise<void> {
    const turn = ++latest;
    const loaded = [...kept];
    isBusy.value = true;
    let failure: CombinedError | undefined;
    while (loaded.length < count && loaded.at(-1)?.pageInfo.hasNextPage !== false) {
      const result = await client.query(query, { ...variables(), after: loaded.at(-1)?.pageInfo.endCursor });
      if (turn !== latest) return;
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
  }

  const reload = () => load([], pages.value?.length || 1);
  reload();
  watch(listName, () => load([], 1));
  onScopeDispose(() => visit.set(loadedName, pages.value));
  onConnect(() => error.value && reload());
  return reactive({
    items: computed(() => pages.value?.flatMap((page) => page.nodes) ?? []),
    total: computed(() => last.value?.totalCount ?? 0),
    hasMore: computed(() => !!last.value?.pageInfo.hasNextPage),
    isLoaded: computed(() => !!pages.value),
    error,
    isBusy,
    reload,
    more: () => load(pages.value ?? [], (pages.value?.length ?? 0) + 1),
  }) as Pages<Item>;
}

/** For a list that has no subscription. */
export function poll(load: Load, seconds: number): void {
  const visibility = useDocumentVisibility();
  useIntervalFn(() => visibility.value === "visible" && load.reload(), seconds * 1000);
}
