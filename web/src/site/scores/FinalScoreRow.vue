<script setup lang="ts">
// Shows a finished game's score, over the headline of its recap.
import type { FinalScoreFragment } from "#graphql";
import TextWithScores from "@/ui/TextWithScores.vue";
import ScoreLine from "./ScoreLine.vue";

defineProps<{ game: FinalScoreFragment }>();
</script>

<template>
  <RouterLink :to="`/games/${game.id}`" class="block h-full rounded-xl px-3 py-2 hover:bg-subtle/60">
    <ScoreLine :side="game.away" :runs="game.result?.score.away" :has-lost="game.result?.winner === 'HOME'" />
    <ScoreLine :side="game.home" :runs="game.result?.score.home" :has-lost="game.result?.winner === 'AWAY'" />
    <!-- A recap tells what happened on the field, which a correction may contradict. -->
    <span v-if="game.result?.corrections" class="tag mt-1 bg-accent">Corrected</span>
    <span v-else-if="game.recap" class="mt-0.5 block text-xs wrap-anywhere text-muted">
      <TextWithScores :text="game.recap.headline" />
    </span>
  </RouterLink>
</template>
