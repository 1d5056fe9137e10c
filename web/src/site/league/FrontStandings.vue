<script setup lang="ts">
// Shows the current season's standings by division, with each team's odds.
import { computed } from "vue";
import type { FrontSeasonFragment } from "#graphql";
import DivisionTable from "@/competitions/DivisionTable.vue";
import { divisionsOf } from "@/competitions/standings";
import SiteSection from "../SiteSection.vue";

const { season } = defineProps<{ season: FrontSeasonFragment }>();
const divisions = computed(() => divisionsOf(season.standings));
const hasBracket = computed(() => season.playoffTeams > 0 && !season.upcoming.nodes.length);
</script>

<template>
  <SiteSection title="Standings">
    <template #aside>
      <RouterLink :to="`/competitions/${season.id}`" class="link text-sm">{{
        hasBracket ? "Playoff bracket" : "Full season"
      }}</RouterLink>
    </template>
    <DivisionTable v-for="[title, lines] in divisions" :key="title" :title :lines :season />
    <DivisionTable
      v-if="!divisions.length"
      :title="season.name"
      :lines="season.standings"
      :places="season.playoffTeams"
      :season
    />
  </SiteSection>
</template>
