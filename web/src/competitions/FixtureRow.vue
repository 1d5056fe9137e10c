<script setup lang="ts">
// Shows one scheduled game, with its score or its deadline.
import { computed } from "vue";
import { RouterLink } from "vue-router";
import type { CompetitionFragment, FixtureFragment, Side } from "#graphql";
import { formatDayAndTime } from "@/format";
import { SIDES, sideKey } from "@/game/record";
import { teamPath } from "@/site/links";
import { describeLateCorrection } from "./corrections";
import { fixtureName } from "./names";

const { fixture } = defineProps<{ fixture: FixtureFragment; competition: CompetitionFragment }>();

const isAhead = computed(() => !fixture.game && !fixture.winner);
const teamOn = (side: Side) => fixture[`${sideKey(side)}Team`];

const state = computed(() => {
  const { winner, game, isOverdue } = fixture;
  if (fixture.isForfeit) return { text: "Forfeit" };
  if (winner) return { text: game ? "Final" : "Set by league" };
  if (game?.isPaused) return { text: "Paused" };
  if (isOverdue) return { text: "Overdue", tagClass: "bg-bad-fill text-white" };
  if (game?.status === "ACTIVE") return { text: "In play", tagClass: "bg-grass text-white" };
  return game?.status === "PENDING" ? { text: "In the lobby", tagClass: "bg-accent" } : { text: "To come" };
});

/** A forfeit without runs would read as a tie. */
function runsOf(side: Side): number | string | undefined {
  const { score, isForfeit, winner } = fixture;
  if (isForfeit && !score?.home && !score?.away) return winner === side ? "W" : "L";
  return score?.[sideKey(side)];
}
</script>

<template>
  <component
    :is="fixture.game ? RouterLink : 'div'"
    :to="fixture.game ? `/games/${fixture.game.id}` : undefined"
    class="row min-w-0 flex-1"
  >
    <span class="min-w-0 flex-1">
      <span class="block text-xs text-muted">{{ fixtureName(fixture, competition) }}</span>
      <!-- With no game to lead to, the names lead to the teams. -->
      <span v-if="isAhead" class="flex items-center gap-2 text-sm leading-tight font-semibold">
        <template v-for="side in SIDES" :key="side">
          <span v-if="side === 'HOME'" class="font-normal text-muted"> at </span>
          <RouterLink
            :to="teamPath(teamOn(side).id)"
            class="flex min-h-11 min-w-11 items-center overflow-hidden hover:underline"
            >{{ teamOn(side).name }}</RouterLink
          >
        </template>
      </span>
      <span
        v-for="side in SIDES"
        v-else
        :key="side"
        class="flex justify-between gap-2"
        :class="fixture.winner && fixture.winner !== side ? 'text-muted' : 'font-semibold'"
      >
        <span class="truncate"
          ><span v-if="side === 'HOME'" class="font-normal text-muted">at </span>{{ teamOn(side).name }}</span
        >
        <span v-if="fixture.score" class="font-display text-xl leading-6 tabular-nums"
          >{{ runsOf(side) }}<span v-if="fixture.winner === side" class="sr-only">, won</span></span
        >
      </span>
      <span v-if="fixture.correctionTooLateFor.length" class="block text-xs text-muted"
        >Corrected {{ describeLateCorrection(fixture.correctionTooLateFor) }}.</span
      >
    </span>
    <span class="flex w-26 shrink-0 flex-col items-end gap-1">
      <span class="tag" :class="state.tagClass">{{ state.text }}</span>
      <span v-if="fixture.game?.isSimulated" class="text-xs text-muted">Simulated</span>
      <span v-if="fixture.isCorrected" class="tag bg-accent">Corrected</span>
      <span v-if="fixture.deadline && !fixture.winner" class="text-right text-xs text-muted"
        >Due <span class="inline-block">{{ formatDayAndTime(fixture.deadline) }}</span></span
      >
    </span>
  </component>
</template>
