<script setup lang="ts">
// Ranks a league's teams by rating, where there is no season to rank them by.
import type { RatedTeamFragment } from "#graphql";
import EmptyState from "@/ui/EmptyState.vue";
import { teamPath } from "../links";
import SiteSection from "../SiteSection.vue";
import SmallBadge from "../SmallBadge.vue";

defineProps<{ teams: RatedTeamFragment[] }>();
</script>

<template>
  <SiteSection title="Top teams">
    <ol v-if="teams.length" class="rows">
      <li v-for="(team, index) in teams" :key="team.id">
        <RouterLink :to="teamPath(team.id)" class="row min-h-11 gap-2 py-1 text-sm">
          <span class="w-5 shrink-0 text-muted tabular-nums">{{ index + 1 }}</span>
          <SmallBadge :team />
          <b class="min-w-0 flex-1 truncate">{{ team.name }}</b>
          <span class="font-display text-xl tabular-nums"><span class="sr-only">rated </span>{{ team.rating }}</span>
        </RouterLink>
      </li>
    </ol>
    <EmptyState v-else text="This league has no teams yet." />
    <p class="note">Ranked games move a team's rating. Standings take this place once the league has a season.</p>
  </SiteSection>
</template>
