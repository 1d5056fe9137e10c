<script setup lang="ts">
// Shows batting or pitching by the other man's hand, the park, the bases and the inning.
import { computed } from "vue";
import type { SplitFragment, StatSplit } from "#graphql";
import { enumLabel, ordinal } from "@/format";
import { BATTING_SPLIT, type Column, PITCHING_SPLIT } from "./columns";
import StatTable from "./StatTable.vue";

const NAMES: Partial<Record<StatSplit, string>> = {
  VS_LEFT: "Against left",
  VS_RIGHT: "Against right",
  ONLY_FIRST: "Man on first",
  INNING_10_OR_LATER: "10th or later",
};
/** The rows of each group add up to the whole. The innings are a group too. */
const FIRST_OF_GROUP: StatSplit[] = ["HOME", "BASES_EMPTY"];

const { splits, isPitching } = defineProps<{ splits: SplitFragment[]; isPitching: boolean }>();
const columns = computed<Column<SplitFragment["stats"]>[]>(() => (isPitching ? PITCHING_SPLIT : BATTING_SPLIT));

const isInning = (split: StatSplit): boolean => split.startsWith("INNING_");
const hasPlayed = ({ batting, pitching }: SplitFragment["stats"]): boolean =>
  (isPitching ? pitching.battersFaced : batting.plateAppearances) > 0;

function nameOf(split: StatSplit): string {
  const inning = /^INNING_(\d+)$/.exec(split)?.[1];
  return NAMES[split] ?? (inning ? `${ordinal(Number(inning))} inning` : enumLabel(split));
}

const rows = computed(() =>
  splits
    .filter(({ split, stats }) => !isInning(split) || hasPlayed(stats))
    .map(({ split, stats }, index, shown) => {
      const isFirstInning = shown.findIndex((other) => isInning(other.split)) === index;
      return { id: split, stats, startsGroup: isFirstInning || FIRST_OF_GROUP.includes(split) };
    }),
);
</script>

<template>
  <StatTable
    v-slot="{ row }"
    :label="isPitching ? 'Pitching splits' : 'Batting splits'"
    name-heading="Split"
    :columns
    :rows
  >
    <span class="font-medium">{{ nameOf(row.id) }}</span>
  </StatTable>
</template>
