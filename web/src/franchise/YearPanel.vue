<script setup lang="ts">
// Shows anyone how far a franchise league's year has got. A commissioner who has no team moves it on from here.
import { computed } from "vue";
import type { LeagueFragment } from "#graphql";
import { useViewer } from "@/account/viewer";
import LoadState from "@/ui/LoadState.vue";
import { useFranchiseYear } from "./league";
import OpenSeasonButton from "./OpenSeasonButton.vue";
import RollOverButton from "./RollOverButton.vue";
import YearProgress from "./YearProgress.vue";

const { league } = defineProps<{ league: LeagueFragment }>();
const viewer = useViewer();
const year = useFranchiseYear(league.slug);
const phase = computed(() => year.franchise?.phase);
const isCommissioner = computed(() => viewer.isCommissionerOf(league.id));
</script>

<template>
  <LoadState :of="year.load">
    <section v-if="year.franchise" aria-label="This year" class="panel flex flex-col gap-3">
      <h2 class="heading">Year {{ year.franchise.year }}</h2>
      <YearProgress :phase="year.franchise.phase" />
      <OpenSeasonButton v-if="isCommissioner && phase === 'PRESEASON'" :league-id="league.id" />
      <RollOverButton v-if="isCommissioner && phase === 'OFFSEASON'" :league :franchise="year.franchise" is-primary />
      <div class="flex gap-2 *:flex-1 empty:hidden">
        <RouterLink
          v-if="year.draft"
          :to="`/drafts/${year.draft.id}`"
          class="button"
          :class="{ primary: phase === 'DRAFT' }"
          >The draft</RouterLink
        >
        <RouterLink
          v-if="year.franchise.season"
          :to="`/competitions/${year.franchise.season.id}`"
          class="button"
          :class="{ primary: phase === 'SEASON' }"
          >Standings</RouterLink
        >
      </div>
    </section>
  </LoadState>
</template>
