<script setup lang="ts">
// Shows the front page of the league that the URL names.
import SectionTabs from "@/ui/SectionTabs.vue";
import { useShownLeague } from "../shown-league";
import FrontPage from "./FrontPage.vue";

const league = useShownLeague();
</script>

<template>
  <SectionTabs section="league" />
  <FrontPage :key="league.id" :league />
</template>
