<script setup lang="ts">
// Lists a league's seasons and tournaments on the commissioner's desk.
import { Plus } from "@lucide/vue";
import type { LeagueFragment } from "#graphql";
import CompetitionList from "@/competitions/CompetitionList.vue";

defineProps<{ league: LeagueFragment }>();
</script>

<template>
  <div class="flex max-w-2xl flex-col gap-3">
    <RouterLink :to="`/desk/${league.slug}/new-season`" class="button primary sm:self-start"
      ><Plus class="size-5" />Set up a season or tournament</RouterLink
    >
    <CompetitionList :slug="league.slug" />
    <p class="note">Open one to start it or call it off, set a result, or move a deadline.</p>
  </div>
</template>
