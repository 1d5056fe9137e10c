<script setup lang="ts">
// Shows a league's past champions and its all-time records.
import { computed } from "vue";
import { RecordChampionsDocument, RecordsDocument } from "#graphql";
import { useLoad, usePages } from "@/api/queries";
import { useShownLeague } from "@/site/shown-league";
import LoadState from "@/ui/LoadState.vue";
import PagedList from "@/ui/PagedList.vue";
import SectionTabs from "@/ui/SectionTabs.vue";
import HonourList from "./HonourList.vue";
import TeamRecordRow from "./TeamRecordRow.vue";

const league = useShownLeague();

const load = useLoad(RecordsDocument, () => ({ league: league.value.slug }));
const records = computed(() => load.data?.league?.records);
const finished = usePages(
  RecordChampionsDocument,
  () => ({ league: league.value.slug }),
  (data) => data.league?.competitions,
);
</script>

<template>
  <SectionTabs section="league" />
  <div class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:gap-x-8">
    <div class="flex flex-col gap-4">
      <section aria-label="Champions" class="flex flex-col gap-2">
        <h2 class="heading">Champions</h2>
        <PagedList v-slot="{ item }" :of="finished" empty="Champions and records appear here once a season has ended.">
          <TeamRecordRow
            v-if="item.champion"
            :team="item.champion"
            :note="item.name"
            :to="`/competitions/${item.id}`"
          />
        </PagedList>
      </section>
      <section v-if="records?.titles.length" aria-label="Most titles" class="flex flex-col gap-2">
        <h2 class="heading">Most titles</h2>
        <ol class="rows">
          <li v-for="{ team, titles } in records.titles" :key="team.id">
            <TeamRecordRow :team :figure="`${titles}`" :to="`/teams/${team.id}`" />
          </li>
        </ol>
      </section>
      <section v-if="records?.teams.length" aria-label="Best seasons" class="flex flex-col gap-2">
        <h2 class="heading">Best seasons</h2>
        <ol class="rows">
          <li v-for="{ team, competition, wins, losses } in records.teams" :key="team.id + competition.id">
            <TeamRecordRow
              :team
              :note="competition.name"
              :figure="`${wins}–${losses}`"
              :to="`/competitions/${competition.id}`"
            />
          </li>
        </ol>
      </section>
    </div>
    <div class="flex flex-col gap-2">
      <LoadState :of="load">
        <HonourList v-if="records?.players.length" title="Records for one season" :honours="records.players" />
      </LoadState>
    </div>
  </div>
</template>
