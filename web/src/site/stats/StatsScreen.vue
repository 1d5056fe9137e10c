<script setup lang="ts">
// Shows the stats of the league that the URL names.
import SectionTabs from "@/ui/SectionTabs.vue";
import { useShownLeague } from "../shown-league";
import StatsBrowser from "./StatsBrowser.vue";

const league = useShownLeague();
</script>

<template>
  <SectionTabs section="league" />
  <StatsBrowser :key="league.id" :league />
</template>
