<script setup lang="ts">
import { computed, watch, watchEffect } from "vue";
import type { TutorialTrigger } from "#graphql";
import { isRoomy } from "@/game/shape";
import { useTable } from "@/game/table";
import { useTutorial } from "./store";
import TutorialNote from "./TutorialNote.vue";

const [table, tutorial] = [useTable(), useTutorial()];

const triggers = computed(() => {
  const { decision, viewerSide, runners, inning, status } = table.game;
  const asked = decision?.side === viewerSide ? decision?.kind : undefined;
  const holds: [TutorialTrigger, boolean][] = [
    ["TO_PITCH", asked === "DEFENCE"],
    ["TO_BAT", asked === "OFFENCE"],
    ["AFTER_A_PLAY", !table.isOver && table.turns.some(({ plays }) => plays.length)],
    ["RUNNER_ON_BASE", asked === "OFFENCE" && runners.length > 0],
    ["INNING_OVER", !table.isOver && inning > 1],
    ["PITCHER_TIRED", asked === "DEFENCE" && !!table.own?.tiredness],
    ["GAME_OVER", status === "COMPLETED"],
  ];
  return holds.filter(([, does]) => does).map(([trigger]) => trigger);
});

watchEffect(() => tutorial.did("GAME_STARTED"));
// An answer completes only the step that was showing when it was given.
watch(
  () => [table.own?.lastAnswerSequence, tutorial.stepFor(triggers.value)] as const,
  ([answer], [earlierAnswer, shown]) =>
    answer !== earlierAnswer && shown?.completion === "DECIDED" && tutorial.complete(shown),
);
</script>

<template>
  <TutorialNote :triggers :is-brief="!isRoomy" />
</template>
