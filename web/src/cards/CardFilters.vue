<script setup lang="ts">
import { SlidersHorizontal } from "@lucide/vue";
import { ref } from "vue";
import type { Position, Rarity } from "#graphql";
import { words } from "@/format";
import type { Choice } from "@/ui/fields";
import SelectField from "@/ui/SelectField.vue";
import TextField from "@/ui/TextField.vue";
import { remember } from "@/visit";
import type { Filtering } from "./filter";
import { POSITIONS, RARITIES } from "./printed";

const JOBS: Choice<Filtering["form"]["job"]>[] = [
  { value: {}, label: "Any" },
  { value: { kind: "HITTER" }, label: "Hitters" },
  { value: { kind: "PITCHER" }, label: "Pitchers" },
  ...(Object.keys(POSITIONS) as Position[])
    .filter((position) => position !== "PITCHER")
    .map((position) => ({ value: { position }, label: words(position) })),
  ...(["STARTER", "RELIEVER", "CLOSER"] as const).map((role) => ({ value: { role }, label: words(role) })),
];
const GRADES: Choice<Rarity | undefined>[] = [
  { value: undefined, label: "Any" },
  ...Object.entries(RARITIES).map(([value, { name }]) => ({ value: value as Rarity, label: name })),
];

const { filtering } = defineProps<{ filtering: Filtering }>();
const { form } = filtering;
const isOpen = remember("filters are open", ref(false));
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
      <SelectField v-model="form.job" label="Position" :options="JOBS" />
      <SelectField v-model="form.rarity" label="Rarity" :options="GRADES" />
      <TextField v-model="form.minPoints" label="Fewest points" type="number" min="0" />
      <TextField v-model="form.maxPoints" label="Most points" type="number" min="0" />
      <TextField v-model="form.club" label="Club" maxlength="60" />
      <slot />
    </div>
  </div>
</template>
