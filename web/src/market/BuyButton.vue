<script setup lang="ts">
// Buys a listed card, at the price that the buyer was shown.
import { ref } from "vue";
import { BuyDocument, type ListingFragment } from "#graphql";
import { useAction } from "@/api/action";
import { untilFresh } from "@/api/client";
import { countOf } from "@/format";
import PayingTeam from "@/teams/PayingTeam.vue";
import ConfirmButton from "@/ui/ConfirmButton.vue";

const { listing, teamId } = defineProps<{ listing: ListingFragment; teamId: string }>();
const action = useAction();
const currentTerms = () => ({ listingId: listing.id, teamId, confirmedPrice: listing.price });
/** These are the terms as they were when the button was pressed. The listing may change while the buyer thinks. */
const terms = ref(currentTerms());

async function buy(): Promise<void> {
  const bought = await action.run(BuyDocument, { input: action.withIdempotencyKey(terms.value) });
  // After a refusal the buyer may close the sheet at once, which must not wait on this.
  if (bought) await untilFresh();
}
</script>

<template>
  <ConfirmButton
    :label="`Buy for ${countOf(listing.price, 'coin')}`"
    :question="`Buy ${listing.card.template.name} from ${listing.seller.name}?`"
    :action
    :run="buy"
    class="primary"
    @click="terms = currentTerms()"
  >
    <PayingTeam :team-id="terms.teamId" />
    <p v-if="listing.price !== terms.confirmedPrice" role="status" class="text-sm font-semibold text-bad">
      The seller has changed the price. Close this to see the new one.
    </p>
  </ConfirmButton>
</template>
