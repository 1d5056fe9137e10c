<script setup lang="ts">
// Graphs the prices that a card's copies have sold for.
import { computed } from "vue";
import { SalesDocument } from "#graphql";
import { useLoad } from "@/api/queries";
import { RARITIES } from "@/cards/printed";
import { countOf, formatDay, formatNumber } from "@/format";
import LoadState from "@/ui/LoadState.vue";

const { templateId, leagueId = undefined } = defineProps<{ templateId: string; leagueId?: string }>();
const load = useLoad(SalesDocument, () => ({ templateId, leagueId }));

/** Sales are spaced evenly, since they come in bursts. Places are in hundredths of the chart. */
const chart = computed(() => {
  const sales = [...(load.data?.cardTemplate?.sales.nodes ?? [])].reverse();
  const prices = sales.map(({ price }) => price);
  const low = Math.min(...prices);
  const high = Math.max(...prices);
  const points = sales.map((sale, index) => ({
    ...sale,
    x: sales.length > 1 ? (100 * index) / (sales.length - 1) : 50,
    y: 100 - (100 * sale.price) / high,
    when: sale.closedAt ? formatDay(sale.closedAt) : "",
  }));
  const first = points[0];
  const last = points.at(-1);
  return first && last && { points, first, last, low, high };
});
</script>

<template>
  <section class="panel flex flex-col gap-2">
    <h2 class="heading">Price history</h2>
    <LoadState :of="load" :empty="!chart && 'No copy of this card has been sold yet.'">
      <figure v-if="chart" class="grid grid-cols-[auto_1fr] gap-x-3 text-xs text-muted tabular-nums">
        <figcaption class="col-span-2 mb-4 text-sm text-ink">
          Last sold for <b>{{ countOf(chart.last.price, "coin") }}</b>.
          <template v-if="chart.points.length > 1"
            >{{ chart.points.length }} sales, from {{ formatNumber(chart.low) }} to
            {{ formatNumber(chart.high) }}.</template
          >
        </figcaption>
        <div aria-hidden="true" class="-my-2 flex flex-col justify-between text-right">
          <span>{{ formatNumber(chart.high) }}</span><span>0</span>
        </div>
        <svg aria-hidden="true" class="h-28 w-full overflow-visible border-y border-line px-1">
          <svg viewBox="0 0 100 100" preserveAspectRatio="none" class="overflow-visible">
            <polyline
              :points="chart.points.map(({ x, y }) => `${x},${y}`).join(' ')"
              fill="none"
              class="stroke-brand-ink"
              stroke-width="2"
              vector-effect="non-scaling-stroke"
            />
          </svg>
          <circle
            v-for="{ id, x, y, price, when, card } in chart.points"
            :key="id"
            :cx="`${x}%`"
            :cy="`${y}%`"
            r="5"
            :style="{ '--tint': RARITIES[card.rarity].color }"
            class="tinted fill-current stroke-surface"
            stroke-width="1.5"
          >
            <title>{{ RARITIES[card.rarity].name }}, {{ countOf(price, "coin") }}, {{ when }}</title>
          </circle>
        </svg>
        <div aria-hidden="true" class="col-start-2 mt-1 flex justify-between">
          <span>{{ chart.first.when }}</span><span>{{ chart.last.when }}</span>
        </div>
      </figure>
    </LoadState>
  </section>
</template>
