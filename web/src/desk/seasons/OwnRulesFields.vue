<script setup lang="ts">
// Asks for the rules that a season or tournament has in place of its league's.
import type { Rarity } from "#graphql";
import { choices } from "@/ui/fields";
import FoldedPart from "@/ui/FoldedPart.vue";
import SelectField from "@/ui/SelectField.vue";
import TextField from "@/ui/TextField.vue";
import { type Terms, ownRules } from "./terms";

const RARITIES = [
  { value: undefined, label: "As in the league" },
  ...choices<Rarity>({ COMMON: "Commons only", UNCOMMON: "Up to uncommon", RARE: "Up to rare", EPIC: "Up to epic" }),
];

const terms = defineModel<Terms>({ required: true });
</script>

<template>
  <FoldedPart
    title="Rules of its own"
    detail="Points cap, rarity, innings"
    :starts-open="!!ownRules(terms)"
    class="rounded-xl border border-line"
  >
    <p class="note">
      What is left empty is as in the league. A team with no deck that fits plays the best that its cards make.
    </p>
    <div class="grid grid-cols-2 gap-3">
      <TextField v-model="terms.pointsCap" label="Points cap" name="pointsCap" type="number" min="1" />
      <TextField v-model="terms.innings" label="Innings" name="innings" type="number" min="1" max="18" />
    </div>
    <SelectField v-model="terms.highestRarity" label="Cards allowed" :options="RARITIES" />
  </FoldedPart>
</template>
