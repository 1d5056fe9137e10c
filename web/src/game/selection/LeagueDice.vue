<script setup lang="ts">
import { useTable } from "../table";

defineProps<{ faces: number[] }>();
const table = useTable();
</script>

<template>
  <ul aria-label="Dice to read" class="flex gap-1">
    <li
      v-for="(face, index) in faces"
      :key="index"
      class="flex h-11 w-9 flex-col items-center justify-center rounded-lg bg-ink leading-none text-white"
    >
      <span class="text-2xs">d{{ table.game.rules?.selectionDice[index] }}<span class="sr-only">: </span></span>
      <b class="font-display text-2xl leading-6">{{ face }}</b>
    </li>
  </ul>
</template>
