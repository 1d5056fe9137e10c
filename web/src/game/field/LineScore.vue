<script setup lang="ts">
import { computed } from "vue";
import { SIDES, battingSide, key } from "../record";
import { useTable } from "../table";

const table = useTable();
const innings = computed(() => Math.max(table.game.rules?.innings ?? 0, table.scene.lineScore.length));
const isUnderWay = (inning: number, side: string): boolean =>
  (!table.isOver || !!table.replayAt) && inning === table.scene.inning && side === battingSide(table.scene);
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
        </tr>
      </thead>
      <tbody>
        <tr v-for="side in SIDES" :key="side">
          <th scope="row" class="max-w-0 min-w-16 truncate">{{ table.game[key(side)].name }}</th>
          <td v-for="inning in innings" :key="inning" :class="{ 'bg-accent font-bold': isUnderWay(inning, side) }">
            {{ table.scene.lineScore[inning - 1]?.[key(side)] }}
          </td>
          <td class="border-l border-line font-bold">{{ table.scene.score[key(side)] }}</td>
          <td>{{ table.scene.hits[side] }}</td>
        </tr>
      </tbody>
    </table>
  </div>
</template>
