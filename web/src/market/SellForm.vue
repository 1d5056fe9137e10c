<script setup lang="ts">
// Lists a card for sale, or quick-sells it to the league.
import { computed, ref } from "vue";
import { useRouter } from "vue-router";
import { type CardFragment, ListDocument, QuickSellDocument } from "#graphql";
import { useAction } from "@/api/action";
import { countOf } from "@/format";
import { useSite } from "@/league/store";
import { useToasts } from "@/shell/toasts";
import DeckWarning from "@/teams/DeckWarning.vue";
import type { NamedTeam } from "@/teams/TeamPicker.vue";
import ActionForm from "@/ui/ActionForm.vue";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import { type NumberFieldValue, wholeNumber } from "@/ui/typing";
import PriceField from "./PriceField.vue";

const { card, team, leagueId } = defineProps<{ card: CardFragment; team: NamedTeam; leagueId: string }>();
const router = useRouter();
const site = useSite();
const toasts = useToasts();
const listing = useAction();
const selling = useAction();
const price = ref<NumberFieldValue>("");
const league = computed(() => site.leagueById(leagueId));
const quickPrice = computed(() => league.value?.quickSellPrices.find(({ rarity }) => rarity === card.rarity)?.coins);
/** This is the price that was on the button when it was pressed. */
const confirmedPrice = ref<number>();

async function list(): Promise<void> {
  const listed = await listing.run(ListDocument, {
    input: listing.withIdempotencyKey({ cardId: card.id, price: wholeNumber(price.value) ?? 0 }),
  });
  if (listed?.listing) await router.replace(`/listings/${listed.listing.id}`);
}

async function quickSell(): Promise<void> {
  const input = selling.withIdempotencyKey({
    teamId: team.id,
    cardIds: [card.id],
    confirmedPrice: confirmedPrice.value,
  });
  const sold = await selling.run(QuickSellDocument, { input });
  if (!sold) return;
  toasts.show(`${team.name} got ${countOf(sold.coins ?? 0, "coin")} for ${card.template.name}.`);
  await router.replace("/cards");
}
</script>

<template>
  <section aria-label="Sell" class="panel flex flex-col gap-3">
    <DeckWarning :team-id="team.id" :cards="[card]" />
    <ActionForm v-if="league?.marketRules.isOpen" :action="listing" button="List it for sale" @submit="list"
      ><PriceField v-model="price" :league-id
    /></ActionForm>
    <ConfirmButton
      v-if="quickPrice !== undefined"
      :label="`Quick-sell for ${countOf(quickPrice, 'coin')}`"
      :question="`${team.name} sells ${card.template.name} to the league at once. You cannot get the card back.`"
      :action="selling"
      :run="quickSell"
      @click="confirmedPrice = quickPrice"
    />
  </section>
</template>
