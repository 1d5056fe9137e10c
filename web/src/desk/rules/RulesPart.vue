<script setup lang="ts">
// Lets a commissioner change a league's rules, in a form or as a file.
import { type LeagueFragment, RulesDocument } from "#graphql";
import { useLoad } from "@/api/queries";
import LoadState from "@/ui/LoadState.vue";
import RulesFile from "./RulesFile.vue";
import RulesForm from "./RulesForm.vue";

const { league } = defineProps<{ league: LeagueFragment }>();
const load = useLoad(RulesDocument, () => ({ league: league.slug }));
</script>

<template>
  <LoadState :of="load">
    <div v-if="load.data?.league" class="grid grid-cols-1 items-start gap-8 lg:grid-cols-[3fr_2fr]">
      <RulesForm :league :groups="load.data.league.settings" />
      <RulesFile :league :in-force="load.data.league" />
    </div>
  </LoadState>
</template>
