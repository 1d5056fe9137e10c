<script setup lang="ts">
// Lists a team's cards, with filters and sorting. Its slot draws each card.
import { shallowRef } from "vue";
import { type CardSort, CollectionDocument } from "#graphql";
import { usePages } from "@/api/queries";
import { countOf } from "@/format";
import type { Choice } from "@/ui/fields";
import PagedList from "@/ui/PagedList.vue";
import SelectField from "@/ui/SelectField.vue";
import { rememberForBack } from "@/visit";
import CardFilters from "./CardFilters.vue";
import { useCardFilter } from "./filter";

const SORTS: Choice<CardSort>[] = [
  { value: { field: "POINTS", direction: "DESCENDING" }, label: "Most points" },
  { value: { field: "POINTS" }, label: "Fewest points" },
  { value: { field: "RARITY", direction: "DESCENDING" }, label: "Rarest" },
  { value: { field: "ACQUIRED", direction: "DESCENDING" }, label: "Newest" },
  { value: { field: "NAME" }, label: "Name" },
];

const { teamId } = defineProps<{ teamId: string }>();
const filtering = useCardFilter();
const sort = rememberForBack("sort", shallowRef(SORTS[0]?.value));
const cards = usePages(
  CollectionDocument,
  () => ({ teamId, filter: filtering.filter, sort: sort.value }),
  (data) => data.team?.cards,
);
</script>

<template>
  <CardFilters :filtering><SelectField v-model="sort" label="Sort by" :options="SORTS" /></CardFilters>
  <p v-if="cards.total" role="status" class="note -my-1">{{ countOf(cards.total, "card") }}</p>
  <PagedList
    v-slot="{ item }"
    :of="cards"
    layout="card-grid"
    :empty="filtering.isSet ? 'No card matches the search and filters.' : 'This team has no cards.'"
  >
    <slot :card="item" />
  </PagedList>
</template>
