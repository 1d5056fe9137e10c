<script setup lang="ts">
import type { Typed } from "@/cards/filter";
import { useSite } from "@/league/store";
import TextField from "@/ui/TextField.vue";

const { leagueId } = defineProps<{ leagueId: string }>();
const price = defineModel<Typed>({ required: true });
const rules = useSite().leagues.find(({ id }) => id === leagueId)?.marketRules;
</script>

<template>
  <TextField
    v-model="price"
    label="Price"
    name="price"
    type="number"
    min="1"
    required
    :hint="rules && `The league keeps ${rules.feePercent}% of a sale. A listing lasts ${rules.listingDays} days.`"
  />
</template>
