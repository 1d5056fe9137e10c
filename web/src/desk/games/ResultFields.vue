<script setup lang="ts">
// Asks for the runs and the winner of a result that a commissioner sets.
import { watch } from "vue";
import { SIDES, sideKey } from "@/game/record";
import SelectField from "@/ui/SelectField.vue";
import TextField from "@/ui/TextField.vue";
import type { ResultForm } from "./result";

const { names = { home: "Home", away: "Away" } } = defineProps<{ names?: { home: string; away: string } }>();
const result = defineModel<ResultForm>({ required: true });

// The winner follows the runs, until it is set against them.
watch([() => result.value.home, () => result.value.away], ([home, away]) => {
  if (home !== "" && away !== "" && home !== away) result.value.winner = home > away ? "HOME" : "AWAY";
});
</script>

<template>
  <div class="grid grid-cols-2 items-end gap-3 wrap-anywhere">
    <TextField
      v-for="side in SIDES"
      :key="side"
      v-model="result[sideKey(side)]"
      :label="`${names[sideKey(side)]} runs`"
      :name="`${sideKey(side)}Runs`"
      type="number"
      min="0"
      max="999"
      required
    />
  </div>
  <SelectField
    v-model="result.winner"
    label="Winner"
    :options="SIDES.map((value) => ({ value, label: names[sideKey(value)] }))"
    hint="You may pick the team with fewer runs, as after a forfeit."
  />
</template>
