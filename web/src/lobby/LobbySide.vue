<script setup lang="ts">
import { computed } from "vue";
import type { GameSideFragment } from "#graphql";
import CardLine from "@/cards/CardLine.vue";
import { POSITIONS } from "@/cards/printed";
import { words } from "@/format";

const { side } = defineProps<{ side: GameSideFragment; isScheduled: boolean }>();
const starters = computed(() => {
  const { lineup = [], startingPitcher } = side.lobbyLineup ?? {};
  const isBatting = lineup.some(({ position }) => position === "PITCHER");
  return startingPitcher && !isBatting ? [...lineup, { card: startingPitcher, position: "PITCHER" as const }] : lineup;
});
</script>

<template>
  <section class="rows" :aria-label="words(side.side)">
    <div class="row">
      <div class="min-w-0 flex-1">
        <h2 class="heading truncate">{{ side.team ? side.name : "Open seat" }}</h2>
        <p class="note">{{ words(side.side) }}{{ side.team ? ` · rated ${side.team.rating}` : "" }}</p>
      </div>
      <span v-if="side.team" class="tag" :class="{ 'bg-good text-white': side.isReady }">{{
        side.isReady ? "Ready" : side.hasAccepted ? "Not ready" : isScheduled ? "No deck" : "Invited"
      }}</span>
    </div>
    <ol v-if="starters.length" class="py-1">
      <li v-for="{ card, position } in starters" :key="card.id" class="flex items-center gap-2 px-3 py-1">
        <b class="w-6 shrink-0 text-sm">{{ POSITIONS[position] }}</b>
        <CardLine :card="card.template" :rarity="card.rarity" />
      </li>
    </ol>
  </section>
</template>
