<script setup lang="ts">
// Picks one week or round of a schedule, its playoffs, or all of it.
import { ChevronLeft, ChevronRight } from "@lucide/vue";
import { computed } from "vue";
import type { CompetitionFragment } from "#graphql";
import SelectField from "@/ui/SelectField.vue";
import { scheduleUnit } from "./names";

/** A number is a round of the schedule. */
export type Period = number | "playoffs" | "all";

const { competition } = defineProps<{ competition: CompetitionFragment }>();
const period = defineModel<Period>({ required: true });
const unit = scheduleUnit(competition);

const periods = computed(() => [
  { value: "all" as Period, label: "All" },
  ...Array.from({ length: competition.scheduleRounds }, (_, index) => ({
    value: index + 1,
    label: `${unit} ${index + 1}`,
  })),
  ...(competition.bracket.length ? [{ value: "playoffs" as Period, label: "Playoffs" }] : []),
]);
const place = computed(() => periods.value.findIndex(({ value }) => value === period.value));

function step(by: number): void {
  period.value = periods.value[place.value + by]?.value ?? period.value;
}
</script>

<template>
  <div class="flex items-end gap-2">
    <button class="button px-2" :aria-label="`Earlier ${unit.toLowerCase()}`" :aria-disabled="!place" @click="step(-1)">
      <ChevronLeft />
    </button>
    <SelectField v-model="period" :label="unit" :options="periods" class="flex-1" />
    <button
      class="button px-2"
      :aria-label="`Later ${unit.toLowerCase()}`"
      :aria-disabled="place === periods.length - 1"
      @click="step(1)"
    >
      <ChevronRight />
    </button>
  </div>
</template>
