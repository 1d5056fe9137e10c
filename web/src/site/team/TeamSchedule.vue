<script setup lang="ts">
// Shows a team's whole season at a glance, with a cell for each game.
import { computed } from "vue";
import { RouterLink } from "vue-router";
import type { TeamFixtureFragment } from "#graphql";
import { groupBy } from "@/lists";
import SiteSection from "../SiteSection.vue";

const { fixtures, teamId } = defineProps<{ fixtures: TeamFixtureFragment[]; teamId: string; competitionId: string }>();
const stages = computed(() => groupBy(fixtures.map(cellOf), ({ isPlayoff }) => isPlayoff));

function cellOf({ id, isPlayoff, gameId, winner, isForfeit, score, homeTeam, awayTeam }: TeamFixtureFragment) {
  const isHome = homeTeam.id === teamId;
  const opponent = isHome ? awayTeam : homeTeam;
  const hasWon = winner === (isHome ? "HOME" : "AWAY");
  const runs = isHome ? `${score?.home}–${score?.away}` : `${score?.away}–${score?.home}`;
  const outcome = `${hasWon ? "W" : "L"} ${isForfeit || !score ? "forfeit" : runs}`;
  const wash = hasWon ? "bg-good-wash" : "bg-bad-wash";
  return {
    id,
    isPlayoff,
    path: gameId ? `/games/${gameId}` : undefined,
    venue: isHome ? "vs" : "at",
    opponent,
    outcome: winner ? outcome : gameId && "Next",
    fill: winner ? wash : "border border-dashed border-line",
  };
}
</script>

<template>
  <SiteSection title="Schedule">
    <template #aside
      ><RouterLink :to="`/competitions/${competitionId}`" class="link text-sm">Full season</RouterLink></template
    >
    <div class="panel flex flex-col gap-2 p-2">
      <template v-for="[isPlayoff, cells] in stages" :key="`${isPlayoff}`">
        <h3 v-if="isPlayoff" class="px-1 text-xs font-semibold text-muted">Playoffs</h3>
        <ol
          class="grid grid-cols-[repeat(auto-fill,minmax(3.4rem,1fr))] gap-1 sm:grid-cols-[repeat(auto-fill,minmax(3.75rem,1fr))]"
        >
          <li v-for="{ id, path, venue, opponent, outcome, fill } in cells" :key="id">
            <component
              :is="path ? RouterLink : 'div'"
              :to="path"
              :title="`${venue} ${opponent.name}`"
              class="relative flex h-11 flex-col items-center justify-center overflow-hidden rounded-md whitespace-nowrap"
              :class="[fill, { 'hover:ring-1 hover:ring-edge': path }]"
            >
              <span aria-hidden="true" class="text-2xs text-muted">{{ venue }} {{ opponent.abbreviation }}</span>
              <span class="sr-only">{{ venue }} {{ opponent.name }}</span>
              <b v-if="outcome" class="font-display text-base leading-tight font-semibold tabular-nums">{{
                outcome
              }}</b>
            </component>
          </li>
        </ol>
      </template>
    </div>
  </SiteSection>
</template>
