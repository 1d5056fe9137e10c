<script setup lang="ts">
// Shows a player's card beside his name, his owners and his latest line.
import { computed } from "vue";
import type { Hand, LeagueFragment, PlayerProfileFragment } from "#graphql";
import PlayerCard from "@/cards/PlayerCard.vue";
import { mainPosition } from "@/franchise/names";
import FigureTiles from "../FigureTiles.vue";
import { BATTING_LINE, type Column, PITCHING_LINE } from "../tables/columns";
import PlayerOwners from "./PlayerOwners.vue";

const HANDS: Partial<Record<Hand, string>> = { LEFT: "left", RIGHT: "right", SWITCH: "either way" };
const HITTER_FIGURES = ["AVG", "HR", "RBI", "OPS", "OPS+", "WPA"];
const PITCHER_FIGURES = ["W", "SV", "ERA", "SO", "ERA+", "WPA"];

const { player } = defineProps<{ player: PlayerProfileFragment; league: LeagueFragment }>();

const description = computed(() => {
  const { template } = player;
  const hand = HANDS[template.hand];
  const parts = [mainPosition(template), hand && `${template.pitcher ? "throws" : "bats"} ${hand}`, template.club];
  return parts.filter(Boolean).join(" · ");
});

/** This is his latest season's line. If he had several in it, as after a trade, it is his career's. */
const headline = computed(() => {
  const schedules = player.seasons.filter(({ competition, isPlayoff }) => competition && !isPlayoff);
  const latest = schedules.at(-1);
  const linesOfLatest = schedules.filter(({ competition }) => competition?.id === latest?.competition?.id);
  if (!latest?.competition || linesOfLatest.length > 1) return { title: "Career", stats: player.career };
  return { title: latest.competition.name, stats: latest.stats };
});

const figures = computed(() => {
  const { stats } = headline.value;
  const columns: Column<typeof stats>[] = player.template.pitcher ? PITCHING_LINE : BATTING_LINE;
  const labels = player.template.pitcher ? PITCHER_FIGURES : HITTER_FIGURES;
  return labels.map((label) => ({
    label,
    value: columns.find((column) => column.label === label)?.text(stats) ?? "–",
  }));
});
</script>

<template>
  <div class="panel grid grid-cols-[9.5rem_1fr] gap-4 max-[22rem]:grid-cols-1 sm:grid-cols-[12rem_1fr] sm:gap-x-8">
    <PlayerCard :card="player.template" :rarity="player.card?.rarity" class="max-w-48 sm:row-span-2" />
    <div class="flex flex-col gap-2">
      <h1 class="title max-sm:text-2xl md:text-5xl">{{ player.template.name }}</h1>
      <p class="note">{{ description }}</p>
      <PlayerOwners :player :league />
    </div>
    <section
      v-if="player.career.games"
      aria-label="Latest line"
      class="col-span-full flex flex-col gap-3 self-end rounded-xl bg-subtle p-3 sm:col-span-1"
    >
      <h2 class="text-xs font-semibold text-muted">{{ headline.title }}</h2>
      <FigureTiles :figures />
    </section>
  </div>
</template>
