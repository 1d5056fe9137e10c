<script setup lang="ts">
// Sums up the games that two teams play in one week. It opens to show its slot, which lists them.
import { ChevronDown } from "@lucide/vue";
import { computed } from "vue";
import type { FixtureFragment, Side } from "#graphql";
import { countOf } from "@/format";
import { SIDES, sideKey } from "@/game/record";

/** Every game of such a series has the same home team. */
const { games } = defineProps<{ games: FixtureFragment[] }>();
const played = computed(() => games.filter(({ winner }) => winner).length);
const winsOf = (side: Side): number => games.filter(({ winner }) => winner === side).length;
</script>

<template>
  <details class="group">
    <summary class="row list-none [&::-webkit-details-marker]:hidden">
      <span class="min-w-0 flex-1">
        <span v-for="side in SIDES" :key="side" class="flex justify-between gap-2 font-semibold">
          <span class="truncate"
            ><span v-if="side === 'HOME'" class="font-normal text-muted">at </span
            >{{ games[0]?.[`${sideKey(side)}Team`].name }}</span
          >
          <span v-if="played" class="font-display text-xl leading-6 tabular-nums"
            ><span class="sr-only">wins: </span>{{ winsOf(side) }}</span
          >
        </span>
      </span>
      <span class="note w-20 shrink-0 text-right">{{
        played && played < games.length ? `${played} of ${games.length} played` : countOf(games.length, "game")
      }}</span>
      <ChevronDown class="size-5 shrink-0 group-open:rotate-180" />
    </summary>
    <div class="divide-y divide-line border-t border-line pl-3"><slot /></div>
  </details>
</template>
