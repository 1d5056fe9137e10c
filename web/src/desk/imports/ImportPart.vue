<script setup lang="ts">
import type { LeagueFragment } from "#graphql";
import CardImport from "./CardImport.vue";
import LeagueImport from "./LeagueImport.vue";

defineProps<{ league: LeagueFragment }>();
</script>

<template>
  <LeagueImport :league />
  <CardImport :league />
</template>
