<script setup lang="ts">
import { computed } from "vue";
import { useRoute } from "vue-router";
import { ListingDocument, type ListingStatus } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useLoad } from "@/api/queries";
import CardSpread from "@/cards/CardSpread.vue";
import { ago, count, number } from "@/format";
import { useReadOnSight } from "@/inbox/read";
import { usePageSubject } from "@/league/subject";
import CoinAmount from "@/ui/CoinAmount.vue";
import LoadState from "@/ui/LoadState.vue";
import BuyButton from "./BuyButton.vue";
import OwnListing from "./OwnListing.vue";

const ENDINGS: Record<Exclude<ListingStatus, "ACTIVE">, string> = {
  SOLD: "Sold",
  CANCELLED: "Taken off the market",
  EXPIRED: "Expired without a buyer",
};

const { id } = defineProps<{ id: string }>();
const viewer = useViewer();
const route = useRoute();
const load = useLoad(ListingDocument, () => ({ id }));
const listing = computed(() => (load.data?.node?.__typename === "Listing" ? load.data.node : undefined));
const isOwn = computed(() => viewer.manages(listing.value?.seller.id));
const team = usePageSubject(() => ({
  leagueId: listing.value?.seller.league.id,
  teamId: [listing.value?.seller.id, listing.value?.buyer?.id].find(viewer.manages),
}));

useReadOnSight(id);
</script>

<template>
  <LoadState :of="load" :empty="!listing && 'There is no such listing.'">
    <CardSpread v-if="listing" :key="listing.status" :card="listing.card" :league-id="listing.seller.league.id">
      <section aria-label="Listing" class="panel flex flex-col gap-3">
        <div class="flex items-center justify-between gap-3">
          <CoinAmount :coins="listing.price" class="text-2xl" />
          <RouterLink :to="`/teams/${listing.seller.id}`" class="link wrap-anywhere">{{
            listing.seller.name
          }}</RouterLink>
        </div>
        <template v-if="listing.status !== 'ACTIVE'">
          <p role="status" class="font-semibold">
            {{ ENDINGS[listing.status] }}{{ listing.buyer ? ` to ${listing.buyer.name}` : "" }}
            {{ listing.closedAt && ago(listing.closedAt) }}.
            <template v-if="viewer.manages(listing.card.team?.id)">It is in your collection.</template>
          </p>
          <p v-if="isOwn && listing.fee">
            {{ listing.seller.name }} got {{ count(listing.price - listing.fee, "coin") }}, after the league's fee of
            {{ number(listing.fee) }}.
          </p>
          <RouterLink
            v-if="isOwn && listing.card.team?.id === listing.seller.id && !listing.card.listing"
            :to="`/cards/${listing.card.id}`"
            class="button"
            >List it again</RouterLink
          >
        </template>
        <template v-else>
          <OwnListing v-if="isOwn" :listing />
          <BuyButton v-else-if="team" :listing :team-id="team.id" />
          <p v-else-if="viewer.user" class="note">Only a team in {{ listing.seller.league.name }} can buy it.</p>
          <RouterLink v-else :to="{ path: '/sign-in', query: { next: route.fullPath } }" class="button primary"
            >Sign in to buy</RouterLink
          >
          <p class="note">The listing expires {{ ago(listing.expiresAt) }}.</p>
        </template>
      </section>
    </CardSpread>
  </LoadState>
</template>
