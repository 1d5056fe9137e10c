<script setup lang="ts">
// Lists the last few plays.
import { computed } from "vue";
import { useGameView } from "../view";

const SHOWN = 4;

const view = useGameView();
const plays = computed(() =>
  view.turnsShown
    .flatMap(({ plays }) => plays)
    .slice(-SHOWN)
    .reverse(),
);
</script>

<template>
  <ol v-if="plays.length" aria-label="Latest" class="rows px-3 text-sm">
    <li v-for="{ sequence, play } in plays" :key="sequence" class="py-1.5">{{ play.broadcast }}</li>
  </ol>
</template>
