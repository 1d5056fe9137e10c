<script setup lang="ts">
// Lets a seller change a listing's price or take it off the market.
import { ref, watch } from "vue";
import { CancelListingDocument, type ListingFragment, RepriceDocument } from "#graphql";
import { useAction } from "@/api/action";
import { untilFresh } from "@/api/client";
import DeckWarning from "@/teams/DeckWarning.vue";
import ActionForm from "@/ui/ActionForm.vue";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import { type NumberFieldValue, wholeNumber } from "@/ui/typing";
import PriceField from "./PriceField.vue";

const { listing } = defineProps<{ listing: ListingFragment }>();
const repricing = useAction();
const cancelling = useAction();
const price = ref<NumberFieldValue>(listing.price);

// The team's other manager may change the price. One that is being typed here stays.
watch(
  () => listing.price,
  (newPrice, oldPrice) => {
    if (price.value === oldPrice) price.value = newPrice;
  },
);

async function reprice(): Promise<void> {
  const input = { listingId: listing.id, price: wholeNumber(price.value) ?? 0 };
  await repricing.run(RepriceDocument, { input });
}

async function cancel(): Promise<void> {
  await cancelling.run(CancelListingDocument, { listingId: listing.id });
  await untilFresh();
}
</script>

<template>
  <DeckWarning :team-id="listing.seller.id" :cards="[listing.card]" />
  <ActionForm :action="repricing" button="Change the price" @submit="reprice">
    <PriceField v-model="price" :league-id="listing.seller.league.id" />
  </ActionForm>
  <ConfirmButton
    label="Take it off the market"
    :question="`${listing.seller.name} keeps ${listing.card.template.name}.`"
    :action="cancelling"
    :run="cancel"
    is-dangerous
  />
</template>
