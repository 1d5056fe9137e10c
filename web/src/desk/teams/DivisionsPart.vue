<script setup lang="ts">
// Loads a league's teams, so that a commissioner can put them in divisions.
import { computed } from "vue";
import { type LeagueFragment, TeamDivisionsDocument } from "#graphql";
import { useLoad } from "@/api/queries";
import LoadState from "@/ui/LoadState.vue";
import DivisionsForm from "./DivisionsForm.vue";

const { league } = defineProps<{ league: LeagueFragment }>();
const load = useLoad(TeamDivisionsDocument, () => ({ league: league.slug }));
const teams = computed(() => load.data?.league?.teams.nodes ?? []);
</script>

<template>
  <h2 class="heading">Divisions</h2>
  <LoadState :of="load" :empty="teams.length < 4 && 'A league needs four teams to have divisions.'">
    <DivisionsForm :league :teams />
  </LoadState>
</template>
