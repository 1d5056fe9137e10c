<script setup lang="ts">
// Tells a finished game's story, and reviews its luck and skill. Its two sections take places in the screen's grid.
import { computed } from "vue";
import GamePots from "@/pots/GamePots.vue";
import LoadState from "@/ui/LoadState.vue";
import TextWithScores from "@/ui/TextWithScores.vue";
import LineScore from "../field/LineScore.vue";
import { SIDES } from "../record";
import { useGameView } from "../view";
import ChanceChart from "./ChanceChart.vue";
import CostlyChoices from "./CostlyChoices.vue";
import ExportLinks from "./ExportLinks.vue";
import ResultParts from "./ResultParts.vue";
import TopPlayers from "./TopPlayers.vue";
import TurningPoints from "./TurningPoints.vue";

const view = useGameView();
const review = computed(() => view.page?.review);
/** A game that has only just ended is still being read again. */
const load = computed(() => ({ ...view.pageLoad, isLoaded: !!view.page?.result }));
</script>

<template>
  <section aria-label="Recap" class="flex flex-col gap-2 px-3 pt-3 roomy:row-span-2 roomy:p-1 roomy:pr-4">
    <LoadState :of="load">
      <h2 class="font-display text-3xl leading-none font-semibold lg:text-4xl">
        <TextWithScores :text="view.page?.recap?.headline" />
      </h2>
      <p class="leading-snug"><TextWithScores :text="view.page?.recap?.text" /></p>
      <p v-if="view.game.officialResult?.corrections" class="note">
        This is the game as it was played. Its result has since been corrected.
      </p>
    </LoadState>
  </section>
  <section
    aria-label="Review"
    class="grid grid-cols-1 content-start gap-3 px-2 py-3 roomy:col-span-2 roomy:row-start-3 roomy:px-0 roomy:lg:grid-cols-[minmax(0,7fr)_minmax(0,6fr)]"
  >
    <template v-if="review && view.game.result">
      <div class="flex flex-col gap-3">
        <LineScore />
        <section aria-label="Win probability" class="panel flex flex-1 flex-col gap-2 p-3 roomy:p-4">
          <ChanceChart :review />
          <TurningPoints :review />
        </section>
      </div>
      <div class="flex flex-col gap-3">
        <ResultParts :review :winner="view.game.result.winner" />
        <TopPlayers :review class="flex-1" />
      </div>
      <CostlyChoices v-for="side in SIDES" :key="side" :review :side />
    </template>
    <template v-else-if="load.isLoaded">
      <LineScore />
      <p class="note">This game has no review, because it was played under rules that cannot be replayed now.</p>
    </template>
    <GamePots v-if="view.game.pots.length && !view.own" :game="view.game" class="col-span-full" />
    <ExportLinks class="col-span-full" />
  </section>
</template>
