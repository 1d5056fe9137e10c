<script setup lang="ts">
import { watch } from "vue";
import { SIDES, key } from "@/game/record";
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
      v-model="result[key(side)]"
      :label="`${names[key(side)]} runs`"
      :name="`${key(side)}Runs`"
      type="number"
      min="0"
      max="999"
      required
    />
  </div>
  <SelectField
    v-model="result.winner"
    label="Winner"
    :options="SIDES.map((value) => ({ value, label: names[key(value)] }))"
    hint="You may pick the team with fewer runs, as after a forfeit."
  />
</template>
