<script setup lang="ts">
// Edits the lineup against right-handers, and another against left-handers if the GM wants one.
import { computed } from "vue";
import LineupEditor from "@/decks/LineupEditor.vue";
import CheckField from "@/ui/CheckField.vue";
import type { RosterPlan } from "./plan";

const { editing } = defineProps<{ editing: RosterPlan }>();
const { plan } = editing;

const hasTwoLineups = computed({
  get: () => !!plan.lineupAgainstLeft,
  set: (isWanted) => (plan.lineupAgainstLeft = isWanted ? [...plan.lineup] : null),
});
</script>

<template>
  <div class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:gap-8">
    <section aria-label="Against right-handers" class="flex flex-col gap-2">
      <h2 class="heading flex items-center md:min-h-11">{{ hasTwoLineups ? "Against right-handers" : "Lineup" }}</h2>
      <LineupEditor
        :model-value="{ lineup: plan.lineup }"
        :cards="editing.activeCards"
        :problems="editing.faults"
        follows-rotation
        @update:model-value="plan.lineup = $event.lineup"
      />
    </section>
    <section aria-label="Against left-handers" class="flex flex-col gap-2">
      <CheckField v-model="hasTwoLineups">Use another lineup against left-handers</CheckField>
      <LineupEditor
        v-if="plan.lineupAgainstLeft"
        :model-value="{ lineup: plan.lineupAgainstLeft }"
        :cards="editing.activeCards"
        :problems="[]"
        follows-rotation
        @update:model-value="plan.lineupAgainstLeft = $event.lineup"
      />
    </section>
  </div>
</template>
