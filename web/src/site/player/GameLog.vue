<script setup lang="ts">
// Shows a player's line in each of his games.
import { computed } from "vue";
import type { GameLineFragment } from "#graphql";
import { formatDay } from "@/format";
import { BATTING_GAME, type Column, PITCHING_GAME } from "../tables/columns";
import NameCell from "../tables/NameCell.vue";
import StatTable from "../tables/StatTable.vue";
import { describeOpponent, describeResult } from "./game-lines";

const { isPitcher } = defineProps<{ games: GameLineFragment[]; isPitcher: boolean }>();
const columns = computed<Column<GameLineFragment["stats"]>[]>(() => (isPitcher ? PITCHING_GAME : BATTING_GAME));
</script>

<template>
  <StatTable v-slot="{ row }" label="Game log" name-heading="Game" :columns :rows="games">
    <NameCell
      :to="`/games/${row.id}`"
      :name="describeOpponent(row)"
      :note="`${describeResult(row)} · ${formatDay(row.endedAt)}`"
    />
  </StatTable>
</template>
