<script setup lang="ts">
import { computed } from "vue";
import { useTable } from "../table";

const SHOWN = 4;

const table = useTable();
const plays = computed(() =>
  table.turnsShown
    .flatMap(({ plays }) => plays)
    .slice(-SHOWN)
    .reverse(),
);
</script>

<template>
  <ol v-if="plays.length" aria-label="Latest" class="rows px-3 text-sm">
    <li v-for="{ sequence, commentary } in plays" :key="sequence" class="py-1.5">{{ commentary }}</li>
  </ol>
</template>
