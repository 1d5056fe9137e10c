<script setup lang="ts">
import { computed, ref, watch } from "vue";
import { useRoute } from "vue-router";
import { BuyDocument, CancelListingDocument, ListingDocument, type ListingFragment, RepriceDocument } from "#graphql";
import { onNews, useViewer } from "@/account/viewer";
import { useAction } from "@/api/action";
import { useLoad } from "@/api/queries";
import CardSpread from "@/cards/CardSpread.vue";
import { type Typed, whole } from "@/cards/filter";
import { ago, count, words } from "@/format";
import { useReadOnSight } from "@/inbox/read";
import ActionForm from "@/ui/ActionForm.vue";
import CoinAmount from "@/ui/CoinAmount.vue";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import LoadState from "@/ui/LoadState.vue";
import PriceField from "./PriceField.vue";

const { id } = defineProps<{ id: string }>();
const [viewer, route, action, repricing] = [useViewer(), useRoute(), useAction(), useAction()];
const load = useLoad(ListingDocument, () => ({ id }));
const listing = computed(() => (load.data?.node?.__typename === "Listing" ? load.data.node : undefined));
const price = ref<Typed>("");

watch(listing, (now) => (price.value = now?.price ?? ""));
onNews(load.reload);
useReadOnSight(id);

async function buy({ price }: ListingFragment, teamId: string): Promise<void> {
  await action.run(BuyDocument, { input: action.once({ listingId: id, teamId, confirmedPrice: price }) });
  await Promise.all([load.reload(), viewer.load.reload()]);
}

async function reprice(): Promise<void> {
  if (await repricing.run(RepriceDocument, { input: { listingId: id, price: whole(price.value) ?? 0 } }))
    await load.reload();
}

async function cancel(): Promise<void> {
  await action.run(CancelListingDocument, { listingId: id });
  await load.reload();
}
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
        <p v-if="listing.status !== 'ACTIVE'" role="status" class="font-semibold">
          {{ words(listing.status) }}{{ listing.buyer ? ` to ${listing.buyer.name}` : "" }}
          {{ listing.closedAt && ago(listing.closedAt) }}.
          <template v-if="viewer.manages(listing.buyer?.id)">It is in your collection.</template>
        </p>
        <template v-else>
          <template v-if="viewer.manages(listing.seller.id)">
            <ActionForm :action="repricing" button="Change the price" @submit="reprice"
              ><PriceField v-model="price" :league-id="listing.seller.league.id"
            /></ActionForm>
            <ConfirmButton
              label="Take it off the market"
              question="The card stays in your collection."
              :action
              :run="cancel"
              is-dangerous
            />
          </template>
          <ConfirmButton
            v-else-if="viewer.team?.league.id === listing.seller.league.id"
            :label="`Buy for ${count(listing.price, 'coin')}`"
            :question="`${viewer.team.name} has ${count(viewer.team.coins ?? 0, 'coin')}.`"
            :action
            :run="async () => listing && viewer.team && buy(listing, viewer.team.id)"
            class="primary"
          />
          <p v-else-if="viewer.user" class="note">Only a team of {{ listing.seller.league.name }} can buy it.</p>
          <RouterLink v-else :to="{ path: '/sign-in', query: { next: route.fullPath } }" class="button primary"
            >Sign in to buy</RouterLink
          >
          <p class="note">Expires {{ ago(listing.expiresAt) }}.</p>
        </template>
      </section>
    </CardSpread>
  </LoadState>
</template>
