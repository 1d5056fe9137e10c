<script setup lang="ts">
// Shows how the man on the mound or at the plate has done this season.
import { computed } from "vue";
import type { PlayerFragment } from "#graphql";
import { formatAverage, surname } from "@/format";
import PlayerLink from "../PlayerLink.vue";
import { useGameView } from "../view";

const { player, isPitching } = defineProps<{ player: PlayerFragment; isPitching: boolean }>();
const view = useGameView();

const line = computed(() => {
  const found = view.page?.seasonLines.find(
    (line) => line.player.side === player.side && line.player.rosterSlot === player.rosterSlot,
  );
  if (!found) return undefined;
  const { earnedRunAverage, wins, losses } = found.stats.pitching;
  const { average, homeRuns } = found.stats.batting;
  if (isPitching) {
    if (typeof earnedRunAverage !== "number") return undefined;
    return { rate: `${earnedRunAverage.toFixed(2)} ERA`, count: `${wins}–${losses}` };
  }
  if (typeof average !== "number") return undefined;
  return { rate: `${formatAverage(average)} AVG`, count: `${homeRuns} HR` };
});
</script>

<template>
  <div
    role="group"
    :aria-label="isPitching ? 'The pitcher\'s season' : 'The batter\'s season'"
    class="flex items-center justify-center gap-2 text-sm"
  >
    <PlayerLink :player class="justify-center"
      ><span class="truncate">{{ surname(player.name) }}</span></PlayerLink
    >
    <p v-if="line" class="shrink-0 whitespace-nowrap tabular-nums">
      <b>{{ line.rate }}</b><span class="text-muted max-lg:hidden"> · {{ line.count }}</span>
    </p>
  </div>
</template>
