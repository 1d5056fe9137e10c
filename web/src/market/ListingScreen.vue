<script setup lang="ts">
// Shows a listing, with the way to buy it or, for its seller, to change it.
import { computed } from "vue";
import { useRoute } from "vue-router";
import { ListingDocument, type ListingStatus } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useLoad } from "@/api/queries";
import CardDetailLayout from "@/cards/CardDetailLayout.vue";
import { countOf, formatNumber, timeAgo } from "@/format";
import { useMarkReadWhileShown } from "@/inbox/read";
import { usePageSubject } from "@/league/subject";
import { signInAndReturn } from "@/router";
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

useMarkReadWhileShown(id);
</script>

<template>
  <LoadState :of="load" :empty="!listing && 'There is no such listing.'">
    <CardDetailLayout v-if="listing" :key="listing.status" :card="listing.card" :league-id="listing.seller.league.id">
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
            {{ listing.closedAt && timeAgo(listing.closedAt) }}.
            <template v-if="viewer.manages(listing.card.team?.id)">It is in your collection.</template>
          </p>
          <p v-if="isOwn && listing.fee">
            {{ listing.seller.name }} got {{ countOf(listing.price - listing.fee, "coin") }}, after the league's fee of
            {{ formatNumber(listing.fee) }}.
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
          <RouterLink v-else :to="signInAndReturn(route)" class="button primary">Sign in to buy</RouterLink>
          <p class="note">The listing expires {{ timeAgo(listing.expiresAt) }}.</p>
        </template>
      </section>
    </CardDetailLayout>
  </LoadState>
</template>
