<script setup lang="ts">
// Shows a deck's points and cards against the league's limits.
import type { LeagueFragment } from "#graphql";
import { formatNumber } from "@/format";
import MeterBar from "@/ui/MeterBar.vue";

const { rules } = defineProps<{ rules: LeagueFragment["deckRules"]; points: number; cards?: number }>();
const { pointsCap, maxCards } = rules;
</script>

<template>
  <div class="flex min-w-0 flex-col gap-1">
    <p class="flex flex-wrap justify-between gap-x-2 text-sm whitespace-nowrap tabular-nums">
      <span :class="{ 'text-bad': pointsCap && points > pointsCap }">
        <b>{{ formatNumber(points) }}</b>{{ pointsCap ? ` of ${formatNumber(pointsCap)}` : "" }} points
      </span>
      <span v-if="cards !== undefined" :class="cards > maxCards ? 'text-bad' : 'text-muted'"
        >{{ cards }} of {{ maxCards }} cards</span
      >
    </p>
    <MeterBar v-if="pointsCap" label="Points" :value="points" :max="pointsCap" />
  </div>
</template>
