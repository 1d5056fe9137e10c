<script setup lang="ts">
// Lets a commissioner approve or veto an agreed trade.
import { ReviewTradeDocument } from "#graphql";
import { useAction } from "@/api/action";
import { untilFresh } from "@/api/client";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import { type SeenOffer, describeGoods } from "./offer";

const { offer } = defineProps<{ offer: SeenOffer }>();
const action = useAction();

async function review(isApproved: boolean): Promise<void> {
  await action.run(ReviewTradeDocument, { input: { offerId: offer.id, isApproved } });
  await untilFresh();
}
</script>

<template>
  <section class="panel flex flex-col gap-3">
    <h2 class="heading">As commissioner</h2>
    <p class="note">
      Both teams have agreed. Nothing moves until the trade is approved.
      {{ offer.isParty ? "Another commissioner or an admin must approve a trade of your own team." : "" }}
    </p>
    <div v-if="!offer.isParty" class="flex gap-2 *:flex-1">
      <ConfirmButton
        v-if="!offer.obstacles.length"
        label="Approve"
        :question="`${offer.own.name} gives ${describeGoods(offer.gives)}. ${offer.other.name} gives ${describeGoods(offer.gets)}.`"
        :action
        :run="() => review(true)"
        class="primary"
      />
      <ConfirmButton
        label="Veto"
        question="This ends the trade, and both teams are told."
        :action
        :run="() => review(false)"
        is-dangerous
      />
    </div>
  </section>
</template>
