<script setup lang="ts">
import { ref } from "vue";
import { useRouter } from "vue-router";
import { type CardFragment, ListDocument, QuickSellDocument } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useAction } from "@/api/action";
import { type Typed, whole } from "@/cards/filter";
import { count } from "@/format";
import { useSite } from "@/league/store";
import { useToasts } from "@/shell/toasts";
import ActionForm from "@/ui/ActionForm.vue";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import PriceField from "./PriceField.vue";

const { card, teamId, leagueId } = defineProps<{ card: CardFragment; teamId: string; leagueId: string }>();
const [router, viewer, toasts, listing, selling] = [useRouter(), useViewer(), useToasts(), useAction(), useAction()];
const league = useSite().leagues.find(({ id }) => id === leagueId);
const quickPrice = league?.quickSellPrices.find(({ rarity }) => rarity === card.rarity)?.coins;
const price = ref<Typed>("");

async function list(): Promise<void> {
  const listed = await listing.run(ListDocument, {
    input: listing.once({ cardId: card.id, price: whole(price.value) ?? 0 }),
  });
  if (listed?.listing) await router.replace(`/listings/${listed.listing.id}`);
}

async function quickSell(): Promise<void> {
  const sold = await selling.run(QuickSellDocument, { input: selling.once({ teamId, cardIds: [card.id] }) });
  if (!sold) return;
  toasts.say(`${card.template.name} went for ${count(sold.coins ?? 0, "coin")}.`);
  await Promise.all([viewer.load.reload(), router.replace("/cards")]);
}
</script>

<template>
  <section aria-label="Sell" class="panel flex flex-col gap-3">
    <ActionForm v-if="league?.marketRules.isOpen" :action="listing" button="List it for sale" @submit="list"
      ><PriceField v-model="price" :league-id
    /></ActionForm>
    <ConfirmButton
      v-if="quickPrice !== undefined"
      :label="`Quick-sell for ${count(quickPrice, 'coin')}`"
      question="The card is gone for good."
      :action="selling"
      :run="quickSell"
    />
  </section>
</template>
