<script setup lang="ts">
// Shows the step of the tutorial that fits the state of a game.
import { computed, watch, watchEffect } from "vue";
import type { TutorialTrigger } from "#graphql";
import { isRoomy } from "@/game/layout";
import { useGameView } from "@/game/view";
import { useTutorial } from "./store";
import TutorialNote from "./TutorialNote.vue";

const view = useGameView();
const tutorial = useTutorial();

const triggers = computed(() => {
  const { decision, viewerSide, runners, inning, status } = view.game;
  const asked = decision?.side === viewerSide ? decision?.kind : undefined;
  const holding: TutorialTrigger[] = [];
  if (asked === "DEFENCE") holding.push("TO_PITCH");
  if (asked === "OFFENCE") holding.push("TO_BAT");
  if (!view.isOver && view.turns.some(({ plays }) => plays.length)) holding.push("AFTER_A_PLAY");
  if (asked === "OFFENCE" && runners.length) holding.push("RUNNER_ON_BASE");
  if (!view.isOver && inning > 1) holding.push("INNING_OVER");
  if (asked === "DEFENCE" && view.own?.tiredness) holding.push("PITCHER_TIRED");
  if (status === "COMPLETED") holding.push("GAME_OVER");
  return holding;
});

watchEffect(() => tutorial.completeOn("GAME_STARTED"));
// An answer completes only the step that was showing when it was given.
watch(
  () => ({ lastAnswer: view.own?.lastAnswerSequence, step: tutorial.stepFor(triggers.value) }),
  (now, before) => {
    const hasAnswered = now.lastAnswer !== before.lastAnswer;
    if (hasAnswered && before.step?.completion === "DECIDED") tutorial.complete(before.step);
  },
);
</script>

<template>
  <TutorialNote :triggers :is-brief="!isRoomy" />
</template>
