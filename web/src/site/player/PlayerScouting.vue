<script setup lang="ts">
// Shows a player's scouting on his page, if his league's own service gave any.
import type { PlayerProfileFragment } from "#graphql";
import ScoutingReport from "@/cards/ScoutingReport.vue";
import SiteSection from "../SiteSection.vue";

defineProps<{ player: PlayerProfileFragment }>();
</script>

<template>
  <SiteSection v-if="player.template.scouting.length" title="Scouting">
    <div class="panel"><ScoutingReport :entries="player.template.scouting" /></div>
  </SiteSection>
</template>
