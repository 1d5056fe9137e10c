<script setup lang="ts">
// Says that a side has yet to allow a hit.
import { Flame } from "@lucide/vue";
import { computed } from "vue";
import { useGameView } from "../view";

const view = useGameView();
const sides = computed(() => {
  const { noHitter, home, away } = view.game;
  if (!noHitter) return undefined;
  return noHitter === "HOME" ? { pitching: home, batting: away } : { pitching: away, batting: home };
});
</script>

<template>
  <!-- A spectator sees it first. For a manager it must not push the cards out of sight. -->
  <p
    v-if="sides"
    role="status"
    aria-label="No-hitter"
    class="flex items-center gap-2 rounded-xl bg-accent px-3 py-1.5 text-sm"
    :class="{ 'order-first': !view.own }"
  >
    <Flame class="size-5 shrink-0" />
    <span><b>No-hitter in progress</b> for {{ sides.pitching.name }}, against {{ sides.batting.name }}.</span>
  </p>
</template>
