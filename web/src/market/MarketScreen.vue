<script setup lang="ts">
// Lists the cards that are for sale in the league.
import { ref, shallowRef } from "vue";
import { type ListingSort, MarketDocument, MarketNewsDocument } from "#graphql";
import { usePages } from "@/api/queries";
import { onConnect, useSubscription } from "@/api/socket";
import CardFilters from "@/cards/CardFilters.vue";
import { useCardFilter } from "@/cards/filter";
import PlayerCard from "@/cards/PlayerCard.vue";
import { countOf } from "@/format";
import { useLeague } from "@/league/store";
import CoinAmount from "@/ui/CoinAmount.vue";
import EmptyState from "@/ui/EmptyState.vue";
import type { Choice } from "@/ui/fields";
import PagedList from "@/ui/PagedList.vue";
import SectionTabs from "@/ui/SectionTabs.vue";
import SelectField from "@/ui/SelectField.vue";
import TextField from "@/ui/TextField.vue";
import { type NumberFieldValue, afterTypingPause, wholeNumber } from "@/ui/typing";
import { rememberForBack } from "@/visit";

const SORTS: Choice<ListingSort>[] = [
  { value: { field: "DATE", direction: "DESCENDING" }, label: "Newest" },
  { value: { field: "PRICE" }, label: "Cheapest" },
  { value: { field: "POINTS", direction: "DESCENDING" }, label: "Most points" },
  { value: { field: "RARITY", direction: "DESCENDING" }, label: "Rarest" },
];

const league = useLeague();
const filtering = useCardFilter();
const sort = rememberForBack("sort", shallowRef(SORTS[0]?.value));
const typedPrice = rememberForBack("highest price", ref<NumberFieldValue>(""));
const hasNews = ref(false);
const maxPrice = afterTypingPause(() => typedPrice.value);
const listings = usePages(
  MarketDocument,
  () => ({ league: league.slug, filter: filtering.filter, maxPrice: wholeNumber(maxPrice.value), sort: sort.value }),
  (data) => data.league?.listings,
);

// News only offers a refresh, since cards must not move under a finger.
useSubscription(
  MarketNewsDocument,
  () => ({ leagueId: league.id }),
  () => (hasNews.value = true),
);
// A new connection loads the list again.
onConnect(() => (hasNews.value = false));

function refresh(): void {
  hasNews.value = false;
  listings.reload();
}
</script>

<template>
  <SectionTabs section="market" />
  <EmptyState v-if="!league.marketRules.isOpen" text="This league has no market." />
  <template v-else>
    <CardFilters :filtering>
      <TextField v-model="typedPrice" label="Highest price" type="number" min="0" />
      <SelectField v-model="sort" label="Sort by" :options="SORTS" />
    </CardFilters>
    <div class="-my-3 flex min-h-11 items-center justify-between text-sm">
      <p role="status" class="note">{{ listings.total ? countOf(listings.total, "listing") : "" }}</p>
      <button v-if="hasNews" class="link" @click="refresh">Show what is new</button>
    </div>
    <PagedList
      v-slot="{ item }"
      :of="listings"
      layout="card-grid"
      :empty="
        filtering.isSet || maxPrice !== ''
          ? 'No card for sale matches the search and filters.'
          : 'Nothing is for sale. To sell a card, open it in your collection.'
      "
    >
      <RouterLink :to="`/listings/${item.id}`" class="block rounded-xl transition-transform hover:-translate-y-0.5">
        <PlayerCard :card="item.card.template" :rarity="item.card.rarity" />
        <span class="mt-1.5 mb-1 flex items-center justify-between gap-2 px-0.5">
          <CoinAmount :coins="item.price" class="rounded-full bg-accent px-2" /><span
            class="truncate text-xs text-muted"
            >{{ item.seller.name }}</span
          >
        </span>
      </RouterLink>
    </PagedList>
  </template>
</template>
