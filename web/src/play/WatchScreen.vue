<script setup lang="ts">
// Lists the games that can be watched now.
import LeagueSwitch from "@/site/LeagueSwitch.vue";
import WatchBoard from "@/site/scores/WatchBoard.vue";
import { useShownLeague } from "@/site/shown-league";
import SiteSection from "@/site/SiteSection.vue";
import SectionTabs from "@/ui/SectionTabs.vue";

const league = useShownLeague();
</script>

<template>
  <SectionTabs section="league" />
  <SiteSection title="On now">
    <template #aside><LeagueSwitch :slug="league.slug" /></template>
    <WatchBoard :key="league.id" :league />
  </SiteSection>
</template>
