<script setup lang="ts">
// Shows the search field and the filters above a list of cards.
import { SlidersHorizontal } from "@lucide/vue";
import { ref } from "vue";
import type { Position, Rarity } from "#graphql";
import { enumLabel } from "@/format";
import type { Choice } from "@/ui/fields";
import SelectField from "@/ui/SelectField.vue";
import TextField from "@/ui/TextField.vue";
import { rememberForBack } from "@/visit";
import type { Filtering } from "./filter";
import { POSITIONS, RARITIES } from "./printed";

const POSITION_CHOICES: Choice<Filtering["form"]["position"]>[] = [
  { value: {}, label: "Any" },
  { value: { kind: "HITTER" }, label: "Hitters" },
  { value: { kind: "PITCHER" }, label: "Pitchers" },
  ...(Object.keys(POSITIONS) as Position[])
    .filter((position) => position !== "PITCHER")
    .map((position) => ({ value: { position }, label: enumLabel(position) })),
  ...(["STARTER", "RELIEVER", "CLOSER"] as const).map((role) => ({ value: { role }, label: enumLabel(role) })),
];
const RARITY_CHOICES: Choice<Rarity | undefined>[] = [
  { value: undefined, label: "Any" },
  ...Object.entries(RARITIES).map(([value, { name }]) => ({ value: value as Rarity, label: name })),
];

const { filtering } = defineProps<{ filtering: Filtering }>();
const { form } = filtering;
const isOpen = rememberForBack("filters are open", ref(false));
</script>

<template>
  <div role="search" aria-label="Cards" class="flex flex-col gap-2">
    <div class="flex gap-2">
      <input
        v-model="form.search"
        type="search"
        aria-label="Player's name"
        placeholder="Search by name"
        maxlength="60"
        class="input"
      />
      <button type="button" class="button shrink-0" :aria-expanded="isOpen" @click="isOpen = !isOpen">
        <SlidersHorizontal class="size-4" />Filters
      </button>
    </div>
    <div v-show="isOpen" class="panel grid grid-cols-2 gap-3 md:grid-cols-4">
      <SelectField v-model="form.position" label="Position" :options="POSITION_CHOICES" />
      <SelectField v-model="form.rarity" label="Rarity" :options="RARITY_CHOICES" />
      <TextField v-model="form.minPoints" label="Fewest points" type="number" min="0" />
      <TextField v-model="form.maxPoints" label="Most points" type="number" min="0" />
      <TextField v-model="form.club" label="Club" maxlength="60" />
      <slot />
    </div>
  </div>
</template>
