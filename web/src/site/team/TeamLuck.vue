<script setup lang="ts">
// Shows a team's record with average dice, and where its wins came from.
import { computed } from "vue";
import type { TeamSummaryFragment } from "#graphql";
import { countOf } from "@/format";
import { formatChange } from "../figures";
import SiteSection from "../SiteSection.vue";

const { luck } = defineProps<{ luck: TeamSummaryFragment["luck"] }>();
const parts = computed(() => [
  { label: "The dice", wins: luck.dice },
  { label: "Its decisions", wins: luck.ownDecisions },
  { label: "Its rivals' decisions", wins: luck.opponentsDecisions },
]);
/** A bar fills its half at this many wins, so that a trifle looks like one. */
const scale = computed(() => Math.max(1, ...parts.value.map(({ wins }) => Math.abs(wins))));
</script>

<template>
  <SiteSection title="Luck and skill">
    <div class="panel flex flex-col gap-3">
      <p class="flex flex-wrap items-baseline gap-x-2">
        <b class="font-display text-3xl leading-none font-semibold tabular-nums"
          >{{ luck.winsWithAverageDice.toFixed(1) }}–{{ luck.lossesWithAverageDice.toFixed(1) }}</b
        >
        <span class="note">with average dice</span>
      </p>
      <p class="text-sm">
        Its cards promised {{ luck.opening.toFixed(1) }} wins in {{ countOf(luck.games, "game") }}. The rest came from:
      </p>
      <dl class="flex flex-col gap-1.5 text-sm">
        <div v-for="{ label, wins } in parts" :key="label" class="flex items-center gap-2">
          <dt class="w-32 shrink-0 text-muted">{{ label }}</dt>
          <dd class="flex flex-1 items-center gap-2">
            <span class="relative h-2.5 flex-1 rounded-full bg-subtle">
              <span
                class="absolute inset-y-0 min-w-px"
                :class="wins < 0 ? 'right-1/2 rounded-l-full bg-bad-fill' : 'left-1/2 rounded-r-full bg-good-fill'"
                :style="{ width: `${(50 * Math.abs(wins)) / scale}%` }"
              />
            </span>
            <b class="w-10 text-right tabular-nums">{{ formatChange(wins, 1) }}</b>
          </dd>
        </div>
      </dl>
    </div>
  </SiteSection>
</template>
