<script setup lang="ts">
// Picks the games that the stats page counts, and whom it lists.
import { computed } from "vue";
import type { LeaderKind, LeagueFragment } from "#graphql";
import { MODES } from "@/play/names";
import CheckField from "@/ui/CheckField.vue";
import { type Choice, choices as choicesOf } from "@/ui/fields";
import SelectField from "@/ui/SelectField.vue";
import TextField from "@/ui/TextField.vue";
import { ALL_TIME } from "../url-choice";
import type { Choices, Stage } from "./choices";

const STAGES = choicesOf<Stage>({ schedule: "Regular season", playoffs: "Playoffs", both: "All games" });
const ANY_MODE: Choice<Choices["mode"]>[] = [{ value: "", label: "Any" }, ...choicesOf(MODES)];
const FRANCHISE_ROWS = choicesOf<LeaderKind>({ TEMPLATE: "Players", TEAM: "Teams" });
const COLLECTING_ROWS = choicesOf<LeaderKind>({ CARD: "Cards", TEMPLATE: "Players, all copies", TEAM: "Teams" });

const { choices, seasons, teams } = defineProps<{
  league: LeagueFragment;
  choices: Choices;
  seasons: { id: string; name: string }[];
  teams: { id: string; name: string }[];
}>();
const emit = defineEmits<{ choose: [Partial<Choices>] }>();

const asChoice = ({ id, name }: { id: string; name: string }) => ({ value: id, label: name });
const seasonChoices = computed(() => [...seasons.map(asChoice), { value: ALL_TIME, label: "All time" }]);
const teamChoices = computed(() => [{ value: "", label: "All" }, ...teams.map(asChoice)]);

/** Gives what binds a field to one choice. */
function bind<Name extends keyof Choices>(name: Name) {
  return {
    modelValue: choices[name],
    "onUpdate:modelValue": (value: Choices[Name]) => emit("choose", { [name]: value }),
  };
}
</script>

<template>
  <div class="grid grid-cols-2 items-end gap-x-3 gap-y-2 md:grid-cols-4 xl:grid-cols-7">
    <SelectField v-bind="bind('season')" label="Season" :options="seasonChoices" />
    <SelectField v-bind="bind('stage')" label="Stage" :options="STAGES" />
    <SelectField v-bind="bind('team')" label="Team" :options="teamChoices" />
    <template v-if="choices.table === 'games'">
      <SelectField v-bind="bind('opponent')" label="Opponent" :options="teamChoices" />
      <TextField v-bind="bind('from')" label="First day" type="date" />
      <TextField v-bind="bind('until')" label="Last day" type="date" />
      <SelectField v-bind="bind('mode')" label="Played" :options="ANY_MODE" />
    </template>
    <template v-else>
      <SelectField
        v-bind="bind('of')"
        label="Rows"
        :options="league.kind === 'FRANCHISE' ? FRANCHISE_ROWS : COLLECTING_ROWS"
      />
      <CheckField
        :model-value="!choices.everyone"
        class="col-span-2 text-sm font-semibold"
        @update:model-value="emit('choose', { everyone: !$event })"
        >Only those who qualify</CheckField
      >
    </template>
  </div>
</template>
