<script setup lang="ts">
// Edits the batting order, the positions and the starting pitcher.
import { ArrowUp } from "@lucide/vue";
import { computed } from "vue";
import type { CardFragment, Position } from "#graphql";
import type { Problem } from "@/api/action";
import { POSITIONS } from "@/cards/printed";
import SelectField from "@/ui/SelectField.vue";
import { NOBODY, type Starters, swapSlots, withBatter, withPitcher, withPosition } from "./lineup";

const { cards, pitcherLabel = "Starting pitcher" } = defineProps<{
  cards: CardFragment[];
  problems: Problem[];
  pitcherLabel?: string;
  /** A rotation names the starting pitcher, so he is not picked here. */
  followsRotation?: boolean;
}>();
const starters = defineModel<Starters>({ required: true });

function labelOf({ template: { name, hitter, pitcher } }: CardFragment): string {
  const positions = hitter?.positions.map(({ position }) => POSITIONS[position]).join("/");
  return `${name} (${pitcher ? `Control ${pitcher.control}, IP ${pitcher.ip}` : positions || "DH"})`;
}

const hitters = computed(() => cards.filter(({ template }) => template.hitter));
const pitchers = computed(() => cards.filter(({ template }) => template.pitcher));
const positions = computed(() =>
  (Object.keys(POSITIONS) as Position[]).filter(
    (position) => position !== "PITCHER" && starters.value.lineup.some((entry) => entry.position === position),
  ),
);
const pitcherChoices = computed(() => [
  ...(starters.value.startingPitcherId ? [] : [{ value: NOBODY, label: "Nobody yet" }]),
  ...pitchers.value.map((card) => ({ value: card.id, label: labelOf(card) })),
]);
const valueOf = (event: Event): string => (event.target as HTMLSelectElement).value;
</script>

<template>
  <SelectField
    v-if="!followsRotation"
    :model-value="starters.startingPitcherId ?? NOBODY"
    :label="pitcherLabel"
    :options="pitcherChoices"
    @update:model-value="starters = withPitcher(starters, $event)"
  />
  <ol aria-label="Batting order" class="flex flex-col gap-1">
    <li v-for="({ cardId, position }, slot) in starters.lineup" :key="slot" class="flex items-center gap-1">
      <b class="w-3 shrink-0">{{ slot + 1 }}</b>
      <select
        :value="cardId"
        :aria-label="`Batter ${slot + 1}`"
        :aria-invalid="problems.some((problem) => problem.cardId === cardId)"
        :disabled="position === 'PITCHER'"
        class="input truncate pr-5 pl-1"
        :class="{ 'border-dashed text-muted': cardId === NOBODY }"
        @change="starters = withBatter(starters, slot, valueOf($event))"
      >
        <option v-if="cardId === NOBODY" :value="NOBODY">Nobody yet</option>
        <option v-for="card in position === 'PITCHER' ? pitchers : hitters" :key="card.id" :value="card.id">
          {{ labelOf(card) }}
        </option>
      </select>
      <select
        :value="position"
        :aria-label="`Position of batter ${slot + 1}`"
        :disabled="position === 'PITCHER'"
        class="input w-14 shrink-0 px-1"
        @change="starters = withPosition(starters, slot, valueOf($event) as Position)"
      >
        <option v-for="value in position === 'PITCHER' ? [position] : positions" :key="value" :value>
          {{ POSITIONS[value] }}
        </option>
      </select>
      <button
        type="button"
        class="button plain"
        :disabled="!slot"
        :aria-label="`Move batter ${slot + 1} up`"
        @click="starters = swapSlots(starters, slot, slot - 1)"
      >
        <ArrowUp class="size-5" />
      </button>
    </li>
  </ol>
</template>
