<script setup lang="ts">
// Asks for a whole play as read off a card's image: the result, each man's move, any error and the fielders.
import { computed, ref, watch } from "vue";
import { type Base, DeclareDocument, type Position, type RunnerMoveInput } from "#graphql";
import { useAction } from "@/api/action";
import ActionForm from "@/ui/ActionForm.vue";
import ModalSheet from "@/ui/ModalSheet.vue";
import SelectField from "@/ui/SelectField.vue";
import TextField from "@/ui/TextField.vue";
import { useGameView } from "../view";
import LeagueDice from "./LeagueDice.vue";
import {
  type BatterMove,
  ERROR_MAKERS,
  type Happening,
  asInput,
  batterMoves,
  happenings,
  isAward,
  mayHaveError,
  readFielders,
  runnerMoves,
} from "./scorecard";

const { decisionId } = defineProps<{ decisionId: string; faces: number[] }>();
const emit = defineEmits<{ close: [] }>();
const view = useGameView();
const action = useAction();
const happening = ref<Happening>("SINGLE");
const moves = ref<Partial<Record<Base, RunnerMoveInput>>>({});
const batter = ref<BatterMove>();
const errorBy = ref<Position>();
const fielders = ref("");
const runners = computed(() => (isAward(happening.value) ? [] : view.game.runners));

// What was entered for one play may not be on offer for the next.
watch(happening, () => {
  moves.value = {};
  batter.value = undefined;
  errorBy.value = undefined;
  fielders.value = "";
});

async function declare(): Promise<void> {
  const input = {
    gameId: view.game.id,
    decisionId,
    ...asInput(happening.value),
    ...batter.value,
    moves: Object.values(moves.value).filter(Boolean),
    errorBy: errorBy.value,
    fielders: readFielders(fielders.value),
  };
  const made = await action.run(DeclareDocument, { input });
  view.takeState(made?.game);
  if (made) emit("close");
}
</script>

<template>
  <ModalSheet title="Enter the play" @close="emit('close')">
    <LeagueDice :faces />
    <ActionForm :action button="Play this result" @submit="declare">
      <SelectField v-model="happening" label="What happens" :options="happenings(view.game.runners.length > 0)" />
      <SelectField
        v-for="{ base, player } in runners"
        :key="base"
        v-model="moves[base]"
        :label="`${player.name}, on ${base.toLowerCase()}`"
        :options="runnerMoves(happening, base)"
      />
      <SelectField
        v-if="batterMoves(happening).length"
        v-model="batter"
        :label="`${view.game.batter?.name}, at bat`"
        :options="batterMoves(happening)"
      />
      <SelectField v-if="mayHaveError(happening)" v-model="errorBy" label="Error by" :options="ERROR_MAKERS" />
      <TextField
        v-if="!isAward(happening)"
        v-model="fielders"
        label="Fielders of the outs"
        hint="Give their numbers in order, such as 6-4-3. You may leave this empty."
        inputmode="numeric"
        pattern="[1-9\-–, ]*"
      />
    </ActionForm>
  </ModalSheet>
</template>
