<script setup lang="ts">
// Shows the bench or the bullpen, with the changes that each man could make.
import { computed, ref } from "vue";
import type { GameSideFragment, OptionFragment } from "#graphql";
import CardChart from "@/cards/CardChart.vue";
import CardImage from "@/cards/CardImage.vue";
import CardLine from "@/cards/CardLine.vue";
import LoadState from "@/ui/LoadState.vue";
import ModalSheet from "@/ui/ModalSheet.vue";
import { useGameView } from "../view";
import DefenceChange from "./DefenceChange.vue";
import OptionButton from "./OptionButton.vue";
import { benchRefusals, bullpenRefusals } from "./refusals";

const { kind, own, changes } = defineProps<{
  kind: "bench" | "bullpen";
  own: GameSideFragment;
  changes: OptionFragment[];
  isHeld: boolean;
}>();
defineEmits<{ choose: [OptionFragment]; close: [] }>();

const view = useGameView();
const isRearranging = ref(false);
const reserves = computed(() =>
  own[kind].map((player) => ({
    player,
    card: view.cardOf(player),
    options: changes.filter(({ substitutions }) =>
      substitutions.some((change) => change.player.rosterSlot === player.rosterSlot),
    ),
  })),
);
const refusals = computed(() => {
  const situation = { game: view.game, own, events: view.events, cardOf: view.cardOf };
  return kind === "bench" ? benchRefusals(situation) : bullpenRefusals(situation);
});
const fielding = computed(() => {
  const { decision } = view.game;
  if (view.game.isPaused || decision?.side !== own.side) return undefined;
  return ["DEFENCE", "FIX_LINEUP"].includes(decision.kind) ? decision : undefined;
});
</script>

<template>
  <ModalSheet :title="kind === 'bench' ? 'Bench' : 'Bullpen'" @close="$emit('close')">
    <DefenceChange v-if="isRearranging && fielding" :own :decision-id="fielding.id" @done="$emit('close')" />
    <template v-else>
      <LoadState
        :of="view.pageLoad"
        :empty="!reserves.length && `Nobody is left ${kind === 'bench' ? 'on the bench' : 'in the bullpen'}.`"
      >
        <p v-for="refusal in refusals" :key="refusal" role="note" class="text-sm">{{ refusal }}</p>
        <div
          v-for="{ player, card, options } in reserves"
          :key="player.rosterSlot"
          class="panel flex flex-col gap-2 p-3"
        >
          <template v-if="card">
            <CardLine :card />
            <CardImage v-if="card.isReadOffImage" :card class="h-48" />
            <CardChart v-else :chart="card.chart" class="text-sm" />
          </template>
          <OptionButton
            v-for="option in options"
            :key="option.id"
            :option
            :is-disabled="isHeld"
            @choose="$emit('choose', option)"
          />
        </div>
      </LoadState>
      <button v-if="fielding" class="button" @click="isRearranging = true">Rearrange the defence</button>
    </template>
  </ModalSheet>
</template>
