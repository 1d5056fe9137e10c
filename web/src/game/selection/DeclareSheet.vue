<script setup lang="ts">
// Asks for the result and each runner's move, as read off a card's image.
import { reactive, ref } from "vue";
import { type Base, type ChartResult, DeclareDocument, type RunnerMoveInput } from "#graphql";
import { useAction } from "@/api/action";
import { RESULTS } from "@/cards/printed";
import { enumLabel } from "@/format";
import ActionForm from "@/ui/ActionForm.vue";
import CheckField from "@/ui/CheckField.vue";
import type { Choice } from "@/ui/fields";
import ModalSheet from "@/ui/ModalSheet.vue";
import SelectField from "@/ui/SelectField.vue";
import { useGameView } from "../view";
import LeagueDice from "./LeagueDice.vue";

const BASES: Base[] = ["FIRST", "SECOND", "THIRD", "HOME"];
const OUTCOMES = (Object.keys(RESULTS) as ChartResult[]).map((value) => ({ value, label: enumLabel(value) }));

const { decisionId } = defineProps<{ decisionId: string; faces: number[] }>();
const emit = defineEmits<{ close: [] }>();
const view = useGameView();
const action = useAction();
const result = ref<ChartResult>("SINGLE");
const isBatterSafe = ref(false);
const moves = reactive<Partial<Record<Base, RunnerMoveInput>>>({});

function movesFrom(from: Base): Choice<RunnerMoveInput | undefined>[] {
  const ahead = BASES.slice(BASES.indexOf(from) + 1);
  return [
    { value: undefined, label: "Stays" },
    ...ahead.map((to) => ({ value: { from, to }, label: to === "HOME" ? "Scores" : `To ${to.toLowerCase()}` })),
    ...ahead.map((to) => ({ value: { from, to, isOut: true }, label: `Out at ${to.toLowerCase()}` })),
  ];
}

async function declare(): Promise<void> {
  const input = {
    gameId: view.game.id,
    decisionId,
    result: result.value,
    moves: Object.values(moves).filter(Boolean),
    isBatterSafe: result.value === "GROUND_BALL" && isBatterSafe.value,
  };
  const made = await action.run(DeclareDocument, { input });
  view.takeState(made?.game);
  if (made) emit("close");
}
</script>

<template>
  <ModalSheet title="Result and runners" @close="emit('close')">
    <LeagueDice :faces />
    <ActionForm :action button="Play this result" @submit="declare">
      <SelectField v-model="result" label="The batter's result" :options="OUTCOMES" />
      <SelectField
        v-for="{ base, player } in view.game.runners"
        :key="base"
        v-model="moves[base]"
        :label="`${player.name}, on ${base.toLowerCase()}`"
        :options="movesFrom(base)"
      />
      <CheckField v-if="result === 'GROUND_BALL'" v-model="isBatterSafe"
        >The batter is safe, and a runner is out instead</CheckField
      >
    </ActionForm>
  </ModalSheet>
</template>
