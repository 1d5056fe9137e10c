<script setup lang="ts">
import { reactive, ref } from "vue";
import { type Base, type ChartResult, DeclareDocument, type RunnerMoveInput } from "#graphql";
import { useAction } from "@/api/action";
import { RESULTS } from "@/cards/printed";
import { words } from "@/format";
import ActionForm from "@/ui/ActionForm.vue";
import CheckField from "@/ui/CheckField.vue";
import type { Choice } from "@/ui/fields";
import ModalSheet from "@/ui/ModalSheet.vue";
import SelectField from "@/ui/SelectField.vue";
import { useTable } from "../table";
import LeagueDice from "./LeagueDice.vue";

const BASES: Base[] = ["FIRST", "SECOND", "THIRD", "HOME"];
const OUTCOMES = (Object.keys(RESULTS) as ChartResult[]).map((value) => ({ value, label: words(value) }));

const { decisionId } = defineProps<{ decisionId: string; faces: number[] }>();
const emit = defineEmits<{ close: [] }>();
const [table, action, result, isBatterSafe] = [useTable(), useAction(), ref<ChartResult>("SINGLE"), ref(false)];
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
    gameId: table.game.id,
    decisionId,
    result: result.value,
    moves: Object.values(moves).filter(Boolean),
    isBatterSafe: result.value === "GROUND_BALL" && isBatterSafe.value,
  };
  const made = await action.run(DeclareDocument, { input });
  table.offer(made?.game);
  if (made) emit("close");
}
</script>

<template>
  <ModalSheet title="Result and runners" @close="emit('close')">
    <LeagueDice :faces />
    <ActionForm :action button="Play this result" @submit="declare">
      <SelectField v-model="result" label="The batter's result" :options="OUTCOMES" />
      <SelectField
        v-for="{ base, player } in table.game.runners"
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
