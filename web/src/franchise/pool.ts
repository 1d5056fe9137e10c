// Holds the filters and the order of a list of players whom nobody owns.
import { reactive, shallowRef } from "vue";
import type { CardSort } from "#graphql";
import { useCardFilter } from "@/cards/filter";
import type { Choice } from "@/ui/fields";
import { rememberForBack } from "@/visit";

export const POOL_SORTS: Choice<CardSort>[] = [
  { value: { field: "POINTS", direction: "DESCENDING" }, label: "Most points" },
  { value: { field: "POINTS" }, label: "Fewest points" },
  { value: { field: "NAME" }, label: "Name" },
];

export function usePoolSearch() {
  return reactive({
    filtering: useCardFilter(),
    sort: rememberForBack("sort", shallowRef(POOL_SORTS[0]?.value)),
  });
}

export type PoolSearch = ReturnType<typeof usePoolSearch>;
