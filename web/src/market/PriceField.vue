<script setup lang="ts">
import { computed } from "vue";
import { type Typed, whole } from "@/cards/filter";
import { count } from "@/format";
import { useSite } from "@/league/store";
import TextField from "@/ui/TextField.vue";

const { leagueId } = defineProps<{ leagueId: string }>();
const price = defineModel<Typed>({ required: true });
const site = useSite();

const hint = computed(() => {
  const rules = site.leagues.find(({ id }) => id === leagueId)?.marketRules;
  if (!rules) return undefined;
  const asked = whole(price.value);
  const fee = `The league keeps ${rules.feePercent}% of a sale`;
  const proceeds = asked ? `, so you get ${count(asked - Math.floor((asked * rules.feePercent) / 100), "coin")}` : "";
  return `${fee}${proceeds}. A listing lasts ${count(rules.listingDays, "day")}.`;
});
</script>

<template>
  <TextField v-model="price" label="Price" name="price" type="number" min="1" required :hint />
</template>
