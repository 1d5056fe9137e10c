<script setup lang="ts">
// Lists finished games under the days on which they ended, by the reader's clock.
import { computed } from "vue";
import type { FinalScoreFragment } from "#graphql";
import { groupBy } from "@/lists";
import FinalScoreRow from "./FinalScoreRow.vue";

const { games } = defineProps<{ games: FinalScoreFragment[] }>();
const days = computed(() => groupBy(games, ({ endedAt }) => dayName(new Date(endedAt ?? Date.now()))));

function dayName(time: Date): string {
  const today = new Date();
  const yesterday = new Date(today.getFullYear(), today.getMonth(), today.getDate() - 1);
  if (time.toDateString() === today.toDateString()) return "Today";
  if (time.toDateString() === yesterday.toDateString()) return "Yesterday";
  return time.toLocaleDateString(undefined, { weekday: "short", month: "short", day: "numeric", year: "numeric" });
}
</script>

<template>
  <div v-for="[day, gamesOfDay] in days" :key="day" class="panel overflow-hidden p-0">
    <h3 class="bg-subtle px-3 py-2 text-xs font-semibold text-muted">{{ day }}</h3>
    <ul class="-mr-px grid grid-cols-[repeat(auto-fill,minmax(min(18rem,100%),1fr))]">
      <li v-for="game in gamesOfDay" :key="game.id" class="border-t border-r border-line"><FinalScoreRow :game /></li>
    </ul>
  </div>
</template>
