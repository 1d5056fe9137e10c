<script setup lang="ts">
// Shows the search, the filters and a button for each position, above a list of players whom nobody owns.
import type { Position } from "#graphql";
import CardFilters from "@/cards/CardFilters.vue";
import type { Filtering } from "@/cards/filter";
import { POSITIONS } from "@/cards/printed";
import type { Choice } from "@/ui/fields";
import SelectField from "@/ui/SelectField.vue";
import { POOL_SORTS, type PoolSearch } from "./pool";

type Place = Filtering["form"]["position"];

const PLACES: Choice<Place>[] = [
  { value: {}, label: "All" },
  { value: { role: "STARTER" }, label: "SP" },
  { value: { role: "RELIEVER" }, label: "RP" },
  { value: { role: "CLOSER" }, label: "CL" },
  ...Object.entries(POSITIONS)
    .filter(([position]) => position !== "PITCHER")
    .map(([position, label]) => ({ value: { position: position as Position }, label })),
];

const props = defineProps<{ search: PoolSearch }>();
const search = props.search;
const isChosen = (place: Place): boolean => JSON.stringify(place) === JSON.stringify(search.filtering.form.position);
</script>

<template>
  <CardFilters :filtering="search.filtering">
    <SelectField v-model="search.sort" label="Sort by" :options="POOL_SORTS" />
    <slot />
  </CardFilters>
  <div role="group" aria-label="Positions" class="-m-1 flex gap-1 overflow-x-auto p-1">
    <button
      v-for="{ value, label } in PLACES"
      :key="label"
      type="button"
      :aria-pressed="isChosen(value)"
      class="button shrink-0 grow border-line px-1 text-sm aria-pressed:bg-primary aria-pressed:text-white"
      @click="search.filtering.form.position = value"
    >
      {{ label }}
    </button>
  </div>
</template>
