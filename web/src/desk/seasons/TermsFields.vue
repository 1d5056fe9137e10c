<script setup lang="ts">
// Asks how a season or tournament is played: its pace, dates, playoffs, prizes and own rules.
import { PACES } from "@/play/names";
import RadioRow from "@/ui/RadioRow.vue";
import TextField from "@/ui/TextField.vue";
import BracketFields from "./BracketFields.vue";
import OwnRulesFields from "./OwnRulesFields.vue";
import PrizesField from "./PrizesField.vue";
import type { Terms } from "./terms";

/** `bracketTeams` is how many teams the tournament or the playoffs have. */
defineProps<{ isSeason: boolean; bracketTeams: number }>();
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
  <BracketFields v-if="!isSeason || bracketTeams" v-model="terms" :teams="bracketTeams" />
  <PrizesField v-model="terms.prizes" />
  <OwnRulesFields v-model="terms" />
</template>
