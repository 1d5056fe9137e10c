<script setup lang="ts">
// Shows each side's runs by inning, and its totals.
import { computed } from "vue";
import type { Side } from "#graphql";
import { SIDES, battingSide, sideKey } from "../record";
import { useGameView } from "../view";

const view = useGameView();
const innings = computed(() => Math.max(view.game.rules?.innings ?? 0, view.scene.lineScore.length));
/** A league without misplays can still have an error that was read off a card. */
const showsErrors = computed(() => view.game.rules?.hasMisplays || view.game.home.errors + view.game.away.errors > 0);
const abbreviationOf = (side: Side) => view.page?.[sideKey(side)].team?.abbreviation;
const isUnderWay = (inning: number, side: string): boolean =>
  (!view.isOver || !!view.replayAt) && inning === view.scene.inning && side === battingSide(view.scene);
</script>

<template>
  <div
    class="panel relative overflow-x-auto px-2 py-0"
    role="group"
    aria-label="Line score"
    :tabindex="innings > 9 ? 0 : undefined"
  >
    <table class="stats">
      <thead>
        <tr>
          <th scope="col"><span class="sr-only">Team</span></th>
          <th v-for="inning in innings" :key="inning" scope="col" class="w-6 min-w-4">{{ inning }}</th>
          <th scope="col" class="w-7"><abbr title="Runs" class="no-underline">R</abbr></th>
          <th scope="col" class="w-7"><abbr title="Hits" class="no-underline">H</abbr></th>
          <th v-if="showsErrors" scope="col" class="w-6"><abbr title="Errors" class="no-underline">E</abbr></th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="side in SIDES" :key="side">
          <th scope="row" class="max-w-0 min-w-16 truncate">
            <span :class="{ 'max-sm:sr-only': abbreviationOf(side) }">{{ view.game[sideKey(side)].name }}</span>
            <span aria-hidden="true" class="sm:hidden">{{ abbreviationOf(side) }}</span>
          </th>
          <td v-for="inning in innings" :key="inning" :class="{ 'bg-accent font-bold': isUnderWay(inning, side) }">
            {{ view.scene.lineScore[inning - 1]?.[sideKey(side)] }}
          </td>
          <td class="border-l border-line font-bold">{{ view.scene.score[sideKey(side)] }}</td>
          <td>{{ view.scene.hits[side] }}</td>
          <td v-if="showsErrors">{{ view.scene.errors[side] }}</td>
        </tr>
      </tbody>
    </table>
  </div>
</template>
