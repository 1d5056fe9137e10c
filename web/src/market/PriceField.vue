<script setup lang="ts">
// Asks for a listing's price, and says what the seller would get.
import { computed } from "vue";
import { countOf } from "@/format";
import { useSite } from "@/league/store";
import TextField from "@/ui/TextField.vue";
import { type NumberFieldValue, wholeNumber } from "@/ui/typing";

const { leagueId } = defineProps<{ leagueId: string }>();
const price = defineModel<NumberFieldValue>({ required: true });
const site = useSite();

const hint = computed(() => {
  const rules = site.leagueById(leagueId)?.marketRules;
  if (!rules) return undefined;
  const asked = wholeNumber(price.value);
  const fee = `The league keeps ${rules.feePercent}% of a sale`;
  const proceeds = asked ? `, so you get ${countOf(asked - Math.floor((asked * rules.feePercent) / 100), "coin")}` : "";
  return `${fee}${proceeds}. A listing lasts ${countOf(rules.listingDays, "day")}.`;
});
</script>

<template>
  <TextField v-model="price" label="Price" name="price" type="number" min="1" required :hint />
</template>
