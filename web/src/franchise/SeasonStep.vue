<script setup lang="ts">
// Shows a team's next game, with the ways to play or simulate it.
import { computed } from "vue";
import type { CompetitionFragment, FixtureFragment } from "#graphql";
import { fixtureName } from "@/competitions/names";
import SimulateControls from "@/competitions/SimulateControls.vue";
import { formatDayAndTime } from "@/format";
import AutopilotNotice from "./AutopilotNotice.vue";
import NextStep from "./NextStep.vue";

const {
  season,
  teamId,
  next = undefined,
} = defineProps<{ season: CompetitionFragment; teamId: string; isAutopilot: boolean; next?: FixtureFragment }>();

const standing = computed(() => season.standings.find(({ team }) => team.id === teamId));
/** A team that has lost as many series as the bracket allows, or never reached it, is out. */
const isOut = computed(() => {
  if (!season.bracket.length) return false;
  const own = season.bracket.filter(({ top, bottom }) => top?.team.id === teamId || bottom?.team.id === teamId);
  const lost = own.filter(({ top, bottom }) => [top, bottom].some((side) => side?.hasWon && side.team.id !== teamId));
  return !own.length || lost.length >= (season.elimination === "DOUBLE" ? 2 : 1);
});
const title = computed(() => {
  if (!next) return isOut.value ? "Your season is over" : "Waiting for the other teams";
  return next.homeTeam.id === teamId ? `Next: home to ${next.awayTeam.name}` : `Next: away at ${next.homeTeam.name}`;
});
const details = computed(() => {
  const parts = [];
  if (next) parts.push(fixtureName(next, season));
  if (next?.deadline) parts.push(`due ${formatDayAndTime(next.deadline)}`);
  if (standing.value) parts.push(`won ${standing.value.wins}, lost ${standing.value.losses}`);
  return parts.join(" · ");
});
</script>

<template>
  <NextStep :title>
    <p class="note -mt-2 first-letter:uppercase">{{ details }}</p>
    <SimulateControls :competition="season" :has-next-game="!!next">
      <AutopilotNotice v-if="isAutopilot && !isOut" :team-id />
      <RouterLink v-else-if="next?.game" :to="`/games/${next.game.id}`" class="button primary">{{
        next.game.status === "ACTIVE" ? "Go back to the game" : "Play the game"
      }}</RouterLink>
      <p v-else-if="next">This game opens once both teams have played their earlier ones.</p>
      <p v-else-if="isOut">The playoffs go on without you. The offseason begins when they have a champion.</p>
      <p v-else>You have no game until other teams have played theirs.</p>
    </SimulateControls>
  </NextStep>
</template>
