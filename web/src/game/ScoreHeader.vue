<script setup lang="ts">
// Shows the score, the inning and the outs above a game.
import { ChevronLeft, Eye } from "@lucide/vue";
import { computed } from "vue";
import { countOf, ordinal } from "@/format";
import ConnectionLight from "@/shell/ConnectionLight.vue";
import { SIDES, battingSide, sideKey } from "./record";
import { useGameView } from "./view";

const view = useGameView();
const isFinal = computed(() => view.isOver && !view.replayAt);
/** A manager goes back to their games, and a spectator to the league's page. */
const wayBack = computed(() => (view.own ? "/" : { path: "/league", query: { league: view.page?.league.slug } }));
</script>

<template>
  <header class="bg-brand text-white">
    <div class="mx-auto flex h-16 max-w-7xl items-center gap-3 px-3 roomy:gap-6 short:h-11 short:gap-2 short:px-2">
      <RouterLink :to="wayBack" class="button plain hidden roomy:inline-flex"
        ><ChevronLeft />{{ view.game.league.name }}</RouterLink
      >
      <h1
        class="flex min-w-0 flex-1 flex-col font-display text-2xl leading-7 roomy:ml-auto roomy:max-w-sm short:text-lg short:leading-5 sideways:max-w-[calc(50%-0.75rem)]"
      >
        <span v-for="side in SIDES" :key="side" class="flex items-center gap-2">
          <span
            class="h-5 w-1 shrink-0 rounded-full short:h-4"
            :class="{ 'bg-accent': side === (isFinal ? view.game.officialResult?.winner : battingSide(view.scene)) }"
          />
          <span class="truncate tracking-wide uppercase">{{ view.game[sideKey(side)].name }}</span>
          <span v-if="side === view.game.viewerSide" class="shrink-0 rounded bg-white/20 px-1 font-sans text-xs"
            >you</span
          >
          <span class="ml-auto shrink-0 pl-2 text-3xl leading-7 tabular-nums short:text-[1.375rem] short:leading-5">{{
            view.scene.score[sideKey(side)]
          }}</span>
        </span>
      </h1>
      <div
        class="w-20 shrink-0 border-l border-white/25 pl-3 text-center font-display text-2xl leading-7 uppercase short:pl-2 short:text-lg short:leading-5"
      >
        <template v-if="isFinal">{{ view.game.result ? "Final" : "Called off" }}</template>
        <template v-else>
          <p class="whitespace-nowrap normal-case">
            <span aria-hidden="true" class="mr-1 align-middle text-sm text-accent">{{
              view.scene.half === "TOP" ? "▲" : "▼"
            }}</span>
            <span class="sr-only">{{ view.scene.half === "TOP" ? "Top" : "Bottom" }} of the </span
            >{{ ordinal(view.scene.inning) }}
          </p>
          <p
            role="img"
            :aria-label="countOf(view.scene.outs, 'out')"
            class="flex items-center justify-center gap-1 text-sm whitespace-nowrap"
          >
            <span
              v-for="out in 3"
              :key="out"
              class="size-2.5 rounded-full border border-white/80"
              :class="{ 'border-0 bg-accent': out <= view.scene.outs }"
            />
            out
          </p>
        </template>
      </div>
      <div class="flex min-w-7 flex-col items-end gap-2 ml-auto roomy:w-28 short:min-w-3 short:gap-1">
        <ConnectionLight />
        <p
          v-if="view.presence?.spectatorCount && !view.isOver"
          class="flex items-center gap-1 text-xs whitespace-nowrap"
        >
          <Eye class="size-3.5" />{{ view.presence.spectatorCount }}<span class="sr-only"> watching</span>
        </p>
      </div>
    </div>
  </header>
</template>
