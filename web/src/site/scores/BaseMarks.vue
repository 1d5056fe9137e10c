<script setup lang="ts">
// Draws the three bases, and fills those that have a runner.
import { computed } from "vue";
import type { Base } from "#graphql";

const BASES = [
  { base: "FIRST", x: 42, y: 28 },
  { base: "SECOND", x: 27, y: 13 },
  { base: "THIRD", x: 12, y: 28 },
] as const;

const { runners } = defineProps<{ runners: { base: Base }[] }>();
const isTaken = (base: Base): boolean => runners.some((runner) => runner.base === base);

const description = computed(() => {
  const taken = BASES.filter(({ base }) => isTaken(base)).map(({ base }) => base.toLowerCase());
  if (!taken.length) return "Bases empty";
  return taken.length === BASES.length ? "Bases loaded" : `On ${taken.join(" and ")}`;
});
</script>

<template>
  <svg viewBox="0 0 54 41" role="img" :aria-label="description" class="w-14 shrink-0">
    <path
      v-for="{ base, x, y } in BASES"
      :key="base"
      :d="`M${x} ${y - 11}l11 11-11 11-11-11z`"
      stroke-width="1.5"
      stroke-linejoin="round"
      :class="isTaken(base) ? 'fill-accent stroke-ink' : 'fill-subtle stroke-edge'"
    />
  </svg>
</template>
