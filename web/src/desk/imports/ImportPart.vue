<script setup lang="ts">
// Shows the two imports of the commissioner's desk.
import type { LeagueFragment } from "#graphql";
import CardImport from "./CardImport.vue";
import LeagueImport from "./LeagueImport.vue";

defineProps<{ league: LeagueFragment }>();
</script>

<template>
  <LeagueImport :league />
  <CardImport :league />
</template>
