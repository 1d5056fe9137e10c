<script setup lang="ts">
// Lists a league's seasons and tournaments on the commissioner's desk, with the ways to start one.
import { Plus } from "@lucide/vue";
import { ref, toRefs } from "vue";
import type { LeagueFragment } from "#graphql";
import CompetitionList from "@/competitions/CompetitionList.vue";
import { useFranchiseYear } from "@/franchise/league";
import RollOverButton from "@/franchise/RollOverButton.vue";
import LoadState from "@/ui/LoadState.vue";
import OpenSeasonSheet from "./OpenSeasonSheet.vue";

const { league } = defineProps<{ league: LeagueFragment }>();
const isOpening = ref(false);
const { load, franchise, draft } = toRefs(useFranchiseYear(league.slug));
</script>

<template>
  <div class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:gap-8">
    <div class="flex flex-col gap-4">
      <LoadState :of="load">
        <section class="panel flex flex-col gap-3">
          <h2 class="heading">{{ franchise ? `Year ${franchise.year}` : "The whole league" }}</h2>
          <template v-if="franchise?.phase === 'DRAFT' && draft">
            <p v-if="draft.status === 'PENDING'">
              The draft waits for you to start it. Set the rules and invite your friends first.
            </p>
            <p v-else>The draft has begun. The season can open once it is over.</p>
            <RouterLink :to="`/drafts/${draft.id}`" class="button primary">Go to the draft</RouterLink>
            <RouterLink :to="`/desk/${league.slug}/people`" class="button">Invite friends</RouterLink>
          </template>
          <template v-else-if="franchise?.season">
            <p>
              {{ franchise.season.name }}
              {{
                franchise.phase === "OFFSEASON" ? "is over, and the league waits for its next year." : "is under way."
              }}
            </p>
            <RouterLink :to="`/competitions/${franchise.season.id}`" class="button primary"
              >Go to the season</RouterLink
            >
            <RollOverButton v-if="franchise.phase === 'OFFSEASON'" :league :franchise :is-primary="false" />
          </template>
          <template v-else>
            <p>
              Open a season of all the teams, in their divisions, with the schedule and playoffs of the league's rules.
            </p>
            <button class="button primary" @click="isOpening = true">Open a season</button>
          </template>
        </section>
        <section v-if="franchise?.phase !== 'DRAFT'" class="panel flex flex-col gap-3">
          <h2 class="heading">Some of the teams</h2>
          <p>Pick the teams for a round robin or a bracket, which may have rules of its own.</p>
          <RouterLink :to="`/desk/${league.slug}/new-season`" class="button"
            ><Plus class="size-5 shrink-0" />Set up a season or tournament</RouterLink
          >
        </section>
      </LoadState>
    </div>
    <section class="flex flex-col gap-2">
      <h2 class="heading">Seasons and tournaments</h2>
      <CompetitionList :slug="league.slug" />
      <p class="note">Open one to start it or call it off, set a result, or move a deadline.</p>
    </section>
  </div>
  <OpenSeasonSheet v-if="isOpening" :league @close="isOpening = false" />
</template>
