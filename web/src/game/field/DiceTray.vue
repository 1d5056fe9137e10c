<script setup lang="ts">
import { computed } from "vue";
import { RESULTS } from "@/cards/printed";
import type { Roll } from "../record";
import { useTable } from "../table";
import D20Die from "./D20Die.vue";

const table = useTable();
const isRolling = ({ sequence }: Roll): boolean => sequence > table.game.sequence;
const story = computed(() => {
  const plays = table.turn?.plays.filter(({ sequence }) => sequence <= table.game.sequence);
  const shown = table.turn?.shown;
  if (!plays?.length && shown && shown.sequence <= table.game.sequence) return shown.commentary;
  return (plays?.length ? plays : table.turn?.rolls.filter((roll) => !isRolling(roll)).slice(-1))
    ?.map(({ commentary }) => commentary)
    .join(" ");
});

function caption(roll: Roll): [name: string, result: string] {
  if (roll.__typename === "SwingTaken") return ["Swing", RESULTS[roll.chartResult].short];
  if (roll.__typename === "ThrowMade") return ["Throw", roll.isOut ? "out" : "safe"];
  return ["Pitch", `${roll.roll + roll.contest.rating} v ${roll.contest.target}`];
}
</script>

<template>
  <div class="relative text-white">
    <div class="absolute inset-0 flex flex-col gap-1 p-2 md:justify-center md:gap-3 md:p-4 short:gap-0.5 short:p-1">
      <ul v-if="table.turn?.rolls.length" aria-label="Dice" class="flex justify-center gap-1 md:gap-3">
        <li
          v-for="roll in table.turn.rolls"
          :key="roll.sequence"
          class="flex w-1/3 flex-col items-center text-[0.6875rem] leading-tight whitespace-nowrap md:text-sm"
        >
          <D20Die
            :face="roll.roll"
            :is-rolling="isRolling(roll)"
            :is-lit="roll.__typename === 'SwingTaken'"
            class="size-10 md:size-16 short:size-8"
          />
          <span class="text-white/80 short:sr-only">{{ caption(roll)[0] }}</span>
          <b :class="{ invisible: isRolling(roll) }">{{ caption(roll)[1] }}</b>
        </li>
      </ul>
      <p
        aria-live="polite"
        class="line-clamp-3 text-center text-[0.8125rem] leading-4 font-medium md:line-clamp-4 md:text-base md:leading-snug short:line-clamp-2"
        :class="{ 'my-auto': !table.turn?.rolls.length }"
      >
        {{ table.turn ? story : "Play ball!" }}
      </p>
    </div>
  </div>
</template>
