<script setup lang="ts">
// Charts what a manager's decisions cost in each game, oldest first. Each bar is a link to its game.
import { computed, onMounted, useTemplateRef } from "vue";
import type { GameCostFragment } from "#graphql";
import { countOf, formatDay } from "@/format";
import { points } from "@/game/review/words";

/** The scale reaches at least this far, so that a tiny cost does not look like a blunder. */
const LEAST_SCALE = 0.05;

/** `games` has the latest first. */
const { games, mean } = defineProps<{ games: GameCostFragment[]; mean: number }>();
const scroller = useTemplateRef("scroller");
const scale = computed(() => Math.max(LEAST_SCALE, mean, ...games.map(({ cost }) => cost)));
const bars = computed(() =>
  games.toReversed().map((game) => {
    const day = formatDay(game.endedAt);
    return { ...game, day, label: `${points(game.cost)} points in ${countOf(game.decisions, "decision")}, on ${day}` };
  }),
);

const heightOf = (cost: number): string => `${(100 * cost) / scale.value}%`;

onMounted(() => scroller.value?.scrollTo({ left: scroller.value.scrollWidth }));
</script>

<template>
  <figure class="flex flex-col gap-1 text-xs text-muted tabular-nums">
    <div ref="scroller" class="overflow-x-auto px-1 py-6">
      <div class="relative h-44 w-max min-w-full border-b border-edge">
        <div class="absolute inset-x-0 border-t border-dashed border-edge" :style="{ bottom: heightOf(mean) }" />
        <ol aria-label="Cost in each game" class="relative flex h-full">
          <li v-for="{ gameId, cost, day, label } in bars" :key="gameId" class="w-11 grow">
            <RouterLink
              :to="`/games/${gameId}`"
              :aria-label="label"
              :title="label"
              class="relative flex h-full items-end justify-center rounded-t hover:bg-hover"
            >
              <span class="relative min-h-0.5 w-3/5 max-w-14 rounded-t bg-primary" :style="{ height: heightOf(cost) }">
                <b class="absolute bottom-full left-1/2 -translate-x-1/2 rounded bg-surface px-0.5 text-ink">{{
                  points(cost)
                }}</b>
              </span>
              <span class="absolute top-full mt-1 text-2xs whitespace-nowrap">{{ day }}</span>
            </RouterLink>
          </li>
        </ol>
      </div>
    </div>
    <figcaption>
      Each bar is a game, with the latest on the right, and opens that game. The dashed line is the average of all their
      games.
    </figcaption>
  </figure>
</template>
