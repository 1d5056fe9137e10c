<script setup lang="ts">
// Shows the league's own dice, which are read against a card's image.
import { useGameView } from "../view";

defineProps<{ faces: number[] }>();
const view = useGameView();
</script>

<template>
  <ul aria-label="Dice to read" class="flex gap-1">
    <li
      v-for="(face, index) in faces"
      :key="index"
      class="flex h-11 w-9 flex-col items-center justify-center rounded-lg bg-plate leading-none text-white"
    >
      <span class="text-2xs">d{{ view.game.rules?.selectionDice[index] }}<span class="sr-only">: </span></span>
      <b class="font-display text-2xl leading-6">{{ face }}</b>
    </li>
  </ul>
</template>
