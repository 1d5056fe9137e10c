<script setup lang="ts">
// Shows a player's real season beside his career in the league, if his card was made from one.
import { computed } from "vue";
import type { PlayerProfileFragment } from "#graphql";
import { formatNumber } from "@/format";
import SiteSection from "../SiteSection.vue";
import { compareWithRealSeason } from "./real-season";

const { player } = defineProps<{ player: PlayerProfileFragment }>();
const comparisons = computed(() => compareWithRealSeason(player));
const turnsHere = computed(() =>
  player.template.pitcher ? player.career.pitching.battersFaced : player.career.batting.plateAppearances,
);
</script>

<template>
  <SiteSection v-if="player.template.realSeason" title="Real season">
    <div class="panel overflow-hidden p-0">
      <table
        aria-label="Real season"
        class="w-full text-right text-sm tabular-nums [&_:is(td,th)]:px-3 [&_:is(td,th)]:py-2"
      >
        <thead class="bg-subtle text-xs text-muted">
          <tr>
            <td />
            <th scope="col" class="font-semibold">Real</th>
            <th scope="col" class="font-semibold">Here</th>
          </tr>
        </thead>
        <tbody class="*:border-t *:border-line">
          <tr>
            <th scope="row" class="text-left font-medium">{{ player.template.pitcher ? "Batters faced" : "PA" }}</th>
            <td>{{ formatNumber(player.template.realSeason.plateAppearances) }}</td>
            <td class="font-bold">{{ formatNumber(turnsHere) }}</td>
          </tr>
          <tr v-for="{ label, real, here, format } in comparisons" :key="label">
            <th scope="row" class="text-left font-medium">{{ label }}</th>
            <td>{{ real === undefined ? "–" : format(real) }}</td>
            <td class="font-bold">{{ here === undefined ? "–" : format(here) }}</td>
          </tr>
        </tbody>
      </table>
    </div>
  </SiteSection>
</template>
