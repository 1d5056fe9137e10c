// Goes on with a list whose first page came in a page's one query.
import { type AnyVariables, type CombinedError, stringifyVariables } from "@urql/core";
import { computed, reactive, ref, shallowRef, watch } from "vue";
import type { PageFragment } from "#graphql";
import { fetchQuery } from "@/api/client";
import { type Operation, operationName } from "@/api/operations";
import { useVisit } from "@/visit";

export interface ListPage<Item> {
  nodes: Item[];
  pageInfo: PageFragment;
}

export interface GrowingList<Item> {
  items: Item[];
  hasMore: boolean;
  isBusy: boolean;
  error: CombinedError | undefined;
  more(): unknown;
}

/**
 * Gives `firstPage` and then the pages that the user asks for. `firstPage` may be loaded again meanwhile: what it had
 * before is kept below it, so that new items at the top leave no gap.
 */
export function useGrowingList<Data, Variables extends AnyVariables, Item extends { id: string }>(
  firstPage: () => ListPage<Item> | null | undefined,
  query: Operation<Data, Variables>,
  variables: () => NoInfer<Variables>,
  pick: (data: Data) => ListPage<Item> | null | undefined,
): GrowingList<Item> {
  const visit = useVisit();
  const listName = computed(() => `${operationName(query)} ${stringifyVariables(variables())}`);
  const kept = shallowRef(visit.get(listName.value) as ListPage<Item> | undefined);
  const isBusy = ref(false);
  const error = shallowRef<CombinedError>();
  const pageInfo = computed(() => (kept.value ?? firstPage())?.pageInfo);

  const items = computed(() => {
    const newest = firstPage()?.nodes ?? [];
    const newestIds = new Set(newest.map(({ id }) => id));
    const older = kept.value?.nodes.filter(({ id }) => !newestIds.has(id)) ?? [];
    return [...newest, ...older];
  });

  async function more(): Promise<void> {
    if (isBusy.value) return;
    const askedName = listName.value;
    const shown = items.value;
    isBusy.value = true;
    const result = await fetchQuery(query, { ...variables(), after: pageInfo.value?.endCursor });
    isBusy.value = false;
    if (askedName !== listName.value) return;
    error.value = result.error;
    const page = result.data && pick(result.data);
    if (!page) return;
    kept.value = { nodes: [...shown, ...page.nodes], pageInfo: page.pageInfo };
    visit.set(askedName, kept.value);
  }

  watch(listName, () => {
    kept.value = undefined;
    error.value = undefined;
  });
  watch(items, (shown) => {
    if (!kept.value || shown.length === kept.value.nodes.length) return;
    kept.value = { ...kept.value, nodes: shown };
  });

  const hasMore = computed(() => !!pageInfo.value?.hasNextPage);
  return reactive({ items, hasMore, isBusy, error, more }) as GrowingList<Item>;
}
