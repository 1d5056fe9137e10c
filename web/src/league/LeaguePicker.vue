<script setup lang="ts">
// Lets a viewer with no team pick which league to look at.
import SelectField from "@/ui/SelectField.vue";
import { useSite } from "./store";

const site = useSite();
</script>

<template>
  <SelectField
    v-if="site.leagues.length > 1"
    :model-value="site.league?.id ?? ''"
    label="League"
    :options="site.leagues.map(({ id, name, cardSet }) => ({ value: id, label: `${name} (${cardSet.name})` }))"
    @update:model-value="site.pickedId = $event"
  />
</template>
