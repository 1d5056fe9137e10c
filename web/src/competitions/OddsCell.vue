<script setup lang="ts">
// Shows a team's chance in one race, on a green that deepens with it.
import { computed } from "vue";
import type { StandingFragment } from "#graphql";
import { type Race, formatOdds } from "./odds";

/** Ink stays readable on this much of the fill, in percent, in either theme. */
const DEEPEST_TINT = 45;

const { line, race } = defineProps<{ line: StandingFragment; race: Race }>();
const chance = computed(() => line.odds?.[race]);
const isSettled = computed(() => line.isEliminated || (line.hasClinched && race === "playoffs"));
const backgroundColor = computed(
  () => `color-mix(in srgb, var(--color-good-fill) ${DEEPEST_TINT * (chance.value ?? 0)}%, transparent)`,
);
</script>

<template>
  <span v-if="chance !== undefined" class="block rounded-md py-1 text-xs font-semibold" :style="{ backgroundColor }">{{
    formatOdds(chance, isSettled)
  }}</span>
</template>
