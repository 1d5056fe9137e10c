<script setup lang="ts">
// Lists the seasons that a team has finished. Each is a link to the team's page for that season.
import type { PastSeasonFragment } from "#graphql";
import { formatRecord } from "../figures";
import SiteSection from "../SiteSection.vue";

defineProps<{ seasons: PastSeasonFragment[]; teamId: string }>();
const showTop = (): void => scrollTo({ top: 0 });
</script>

<template>
  <SiteSection title="Past seasons">
    <ul class="rows">
      <li v-for="season in seasons" :key="season.competition.id">
        <RouterLink
          :to="{ query: { season: season.competition.id } }"
          :aria-current="undefined"
          class="row min-h-11 py-1 text-sm"
          @click="showTop"
        >
          <b class="min-w-0 flex-1 truncate">{{ season.competition.name }}</b>
          <span v-if="season.competition.champion?.id === teamId" class="tag bg-accent">Champion</span>
          <span class="font-display text-xl tabular-nums">{{ formatRecord(season) }}</span>
        </RouterLink>
      </li>
    </ul>
  </SiteSection>
</template>
