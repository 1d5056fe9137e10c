<script setup lang="ts">
// Shows a team's batting or its pitching in every split.
import { ref } from "vue";
import type { SplitFragment } from "#graphql";
import ViewTabs from "@/ui/ViewTabs.vue";
import { rememberForBack } from "@/visit";
import SiteSection from "../SiteSection.vue";
import SplitTable from "../tables/SplitTable.vue";

const SIDES_OF_THE_BALL = [
  { value: false, label: "Batting" },
  { value: true, label: "Pitching" },
];

defineProps<{ splits: SplitFragment[] }>();
const isPitching = rememberForBack("pitching splits", ref(false));
</script>

<template>
  <SiteSection title="Splits">
    <template #aside
      ><ViewTabs v-model="isPitching" label="Splits of" :options="SIDES_OF_THE_BALL" class="mb-2 w-44"
    /></template>
    <SplitTable :splits :is-pitching />
  </SiteSection>
</template>
