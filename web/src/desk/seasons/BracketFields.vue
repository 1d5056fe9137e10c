<script setup lang="ts">
// Asks how a bracket is played: how many losses put a team out, and each round's length and hosts.
import type { Elimination, HomePattern } from "#graphql";
import { choices } from "@/ui/fields";
import RadioRow from "@/ui/RadioRow.vue";
import SelectField from "@/ui/SelectField.vue";
import { type Terms, bracketRounds } from "./terms";

const ELIMINATIONS = choices<Elimination>({ SINGLE: "Single", DOUBLE: "Double" });
const LENGTHS = [1, 3, 5, 7, 9].map((value) => ({ value, label: value === 1 ? "One game" : `Best of ${value}` }));
const HOME_PATTERNS = choices<HomePattern>({
  ALTERNATING: "In turn",
  TWO_THREE_TWO: "2-3-2",
  TWO_TWO_ONE: "2-2-1",
  BETTER_SEED: "Better seed",
});

defineProps<{ teams: number }>();
const terms = defineModel<Terms>({ required: true });
</script>

<template>
  <div class="flex flex-col gap-1">
    <RadioRow v-model="terms.elimination" label="Elimination" :options="ELIMINATIONS" />
    <p v-if="terms.elimination === 'DOUBLE'" class="note">
      A team is out after losing two series. If the unbeaten team loses the final, a second final decides.
    </p>
  </div>
  <div v-for="{ name, series } in bracketRounds(terms, teams)" :key="name" class="grid grid-cols-2 items-end gap-3">
    <SelectField v-model="series.bestOf" :label="name" :options="LENGTHS" />
    <fieldset v-if="series.bestOf > 1" :aria-label="`Hosts: ${name}`" class="min-w-0">
      <SelectField v-model="series.homePattern" label="Home games" :options="HOME_PATTERNS" />
    </fieldset>
  </div>
</template>
