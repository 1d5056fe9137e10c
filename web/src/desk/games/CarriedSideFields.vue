<script setup lang="ts">
// Asks how one side stood in a game that is carried over.
import { computed, ref, watch } from "vue";
import type { LeagueFragment, Side } from "#graphql";
import type { Problem } from "@/api/action";
import { enumLabel, ordinal } from "@/format";
import { roughStarters } from "@/decks/lineup";
import LineupEditor from "@/decks/LineupEditor.vue";
import { hasId } from "@/lists";
import CheckField from "@/ui/CheckField.vue";
import ProblemList from "@/ui/ProblemList.vue";
import SelectField from "@/ui/SelectField.vue";
import TextField from "@/ui/TextField.vue";
import CardsField from "../teams/CardsField.vue";
import TeamField from "../teams/TeamField.vue";
import { type CarriedSide, SLOTS, reservesOf } from "./situation";

const { league } = defineProps<{ name: Side; league: LeagueFragment; problems: Problem[] }>();
const side = defineModel<CarriedSide>({ required: true });
const reserves = computed(() => reservesOf(side.value));
const isArranged = ref(false);

watch(
  () => side.value.team?.id,
  () => (side.value.cards = []),
);
// A lineup that the commissioner has arranged stays for as long as its men do.
watch(
  () => side.value.cards,
  (cards) => {
    const { lineup, startingPitcherId } = side.value.starters;
    const starting = [startingPitcherId, ...lineup.map(({ cardId }) => cardId)];
    isArranged.value &&= starting.every((id) => hasId(cards, id));
    if (!isArranged.value) side.value.starters = roughStarters(cards, league.gameRules.designatedHitter);
  },
);

function setUsed(cardId: string, isUsed: boolean): void {
  const others = side.value.usedCardIds.filter((id) => id !== cardId);
  side.value.usedCardIds = isUsed ? [...others, cardId] : others;
}
</script>

<template>
  <section :aria-label="enumLabel(name)" class="panel flex flex-col gap-3">
    <TeamField v-model="side.team" :label="enumLabel(name)" :league />
    <template v-if="side.team">
      <div class="grid grid-cols-3 gap-3">
        <TextField v-model="side.runs" label="Runs" type="number" min="0" />
        <TextField v-model="side.hits" label="Hits" type="number" min="0" />
        <SelectField
          v-model="side.dueUp"
          label="Next batter"
          :options="SLOTS.map((value) => ({ value, label: ordinal(value) }))"
        />
      </div>
      <div class="grid grid-cols-2 items-end gap-3">
        <TextField v-model="side.pitcherSince" label="Pitcher in since inning" type="number" min="1" />
        <TextField v-model="side.pitcherRuns" label="Runs off him" type="number" min="0" />
      </div>
      <CardsField
        v-model="side.cards"
        label="Its cards in this game"
        :team-id="side.team.id"
        none="Its usual deck and lineup"
      />
      <template v-if="side.cards.length">
        <LineupEditor
          v-model="side.starters"
          :cards="side.cards"
          :problems
          pitcher-label="On the mound"
          @update:model-value="isArranged = true"
        />
        <fieldset v-if="reserves.length" class="min-w-0">
          <legend class="text-sm font-semibold">Have left the game</legend>
          <CheckField
            v-for="{ id, template } in reserves"
            :key="id"
            :model-value="side.usedCardIds.includes(id)"
            @update:model-value="setUsed(id, $event)"
            >{{ template.name }}</CheckField
          >
        </fieldset>
      </template>
      <ProblemList :problems />
    </template>
  </section>
</template>
