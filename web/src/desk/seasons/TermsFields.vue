<script setup lang="ts">
// Asks how a season or tournament is played: its pace, dates, playoffs and prizes.
import { PACES } from "@/play/names";
import RadioRow from "@/ui/RadioRow.vue";
import SelectField from "@/ui/SelectField.vue";
import TextField from "@/ui/TextField.vue";
import type { Terms } from "./terms";

const LENGTHS = [1, 3, 5, 7, 9].map((value) => ({ value, label: value === 1 ? "One game" : `Best of ${value}` }));

defineProps<{ isSeason: boolean }>();
const terms = defineModel<Terms>({ required: true });
</script>

<template>
  <RadioRow v-model="terms.mode" label="Pace" :options="PACES" />
  <TextField
    v-model="terms.startsAt"
    label="Starts (optional)"
    name="startsAt"
    type="datetime-local"
    max="9999-12-31T23:59"
    hint="In your own time zone. At once, if left empty."
  />
  <TextField
    v-model="terms.hoursPerGame"
    label="Hours for each game"
    name="hoursPerGame"
    type="number"
    min="1"
    max="1440"
    required
    hint="168 is a week. After that, the computer manages any team whose manager is not there."
  />
  <TextField
    v-if="isSeason"
    v-model="terms.playoffTeams"
    label="Teams in the playoffs"
    name="playoffTeams"
    type="number"
    min="0"
    max="64"
    required
    hint="With 0 there are no playoffs, and the top of the standings wins."
  />
  <div v-if="!isSeason || terms.playoffTeams" class="grid grid-cols-2 gap-3">
    <SelectField v-model="terms.bestOf" label="Each series" :options="LENGTHS" />
    <SelectField
      v-model="terms.finalBestOf"
      label="The final"
      :options="[{ value: undefined, label: 'The same' }, ...LENGTHS]"
    />
  </div>
  <!-- A comma is refused, since 1,000 could be one prize or two. -->
  <TextField
    v-model="terms.prizes"
    label="Prizes (optional)"
    name="prizes"
    pattern="[0-9 ]*"
    title="Whole numbers, with spaces between"
    hint="Coins for first place, second place and so on, with spaces between: 1000 500 250."
  />
</template>
