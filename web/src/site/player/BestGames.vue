<script setup lang="ts">
// Lists the games in which a player added the most to his side's chance of winning.
import type { GameLineFragment } from "#graphql";
import { formatChange } from "../figures";
import SiteSection from "../SiteSection.vue";
import { describeBatting, describeOpponent, describePitching, describeResult } from "./game-lines";

const { isPitcher } = defineProps<{ games: GameLineFragment[]; isPitcher: boolean; period: string | undefined }>();
const impactOf = ({ stats }: GameLineFragment): number =>
  (isPitcher ? stats.pitchingImpact : stats.battingImpact).winProbabilityAdded;
</script>

<template>
  <SiteSection title="Best games">
    <template #aside
      ><p class="note truncate">{{ period }}</p></template
    >
    <ol class="rows">
      <li v-for="(game, index) in games" :key="index">
        <RouterLink :to="`/games/${game.id}`" class="row gap-2">
          <span class="min-w-0 flex-1 leading-tight *:block">
            <b class="text-sm font-semibold">{{ isPitcher ? describePitching(game) : describeBatting(game) }}</b>
            <span class="truncate text-xs text-muted">{{ describeResult(game) }} {{ describeOpponent(game) }}</span>
          </span>
          <span class="shrink-0 text-right *:block">
            <span class="font-display text-xl leading-none tabular-nums">{{ formatChange(impactOf(game), 2) }}</span>
            <span class="text-2xs text-muted">WPA</span>
          </span>
        </RouterLink>
      </li>
    </ol>
  </SiteSection>
</template>
