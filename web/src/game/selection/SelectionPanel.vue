<script setup lang="ts">
// Shows the dice that are being read off a card's image, or what the other side has just read.
import { computed, ref, watch } from "vue";
import type { ChartResult, OptionFragment } from "#graphql";
import CardImage from "@/cards/CardImage.vue";
import PlayerCard from "@/cards/PlayerCard.vue";
import { RESULTS } from "@/cards/printed";
import { enumLabel } from "@/format";
import ModalSheet from "@/ui/ModalSheet.vue";
import { useGameView } from "../view";
import DeclareSheet from "./DeclareSheet.vue";
import DisputeButton from "./DisputeButton.vue";
import LeagueDice from "./LeagueDice.vue";

defineProps<{ isHeld: boolean }>();
defineEmits<{ choose: [OptionFragment] }>();
const view = useGameView();
const sheet = ref<"card" | "moves">();
const decision = computed(() => view.game.decision);
const selection = computed(() => decision.value?.selection);
watch(
  () => decision.value?.id,
  () => (sheet.value = undefined),
);

/** The results are in the order of a chart, with none marked: the default is only what the stand-in chart gives. */
const options = computed(() => {
  if (decision.value?.side !== view.game.viewerSide || view.game.isPaused) return [];
  return (Object.keys(RESULTS) as ChartResult[]).flatMap((result) => {
    const option = decision.value?.options.find((option) => option.result === result);
    return option ? { result, option } : [];
  });
});
const cards = computed(() => {
  const { pitcher, batter } = view.game;
  const toRead = selection.value?.card;
  let players = [pitcher, batter];
  if (toRead) players = [toRead === "PITCHER" ? pitcher : batter];
  return players
    .flatMap((player) => (player && view.cardOf(player)) ?? [])
    .sort((a, b) => Number(b.isReadOffImage) - Number(a.isReadOffImage));
});
</script>

<template>
  <template v-if="decision && selection">
    <div class="flex items-center gap-2 px-1">
      <LeagueDice :faces="selection.faces" class="flex-1" />
      <button class="button px-3 text-sm" @click="sheet = 'card'">
        {{ selection.card ? `${enumLabel(selection.card)}'s card` : "Both cards" }}
      </button>
    </div>
    <div v-if="options.length" role="group" aria-label="Results" class="grid grid-cols-5 gap-1">
      <button
        v-for="{ result, option } in options"
        :key="result"
        class="button flex-col gap-0 px-0"
        :class="RESULTS[result].isOut ? 'bg-neutral-wash' : 'bg-good-wash'"
        :aria-disabled="isHeld"
        @click="$emit('choose', option)"
      >
        {{ RESULTS[result].short }} <span class="text-2xs font-normal">{{ enumLabel(result) }}</span>
      </button>
    </div>
    <button v-if="options.length" class="button text-sm" @click="sheet = 'moves'">
      {{ view.game.runners.length ? "Move runners, or enter another play" : "Enter an error or another play" }}
    </button>
    <ModalSheet v-if="sheet === 'card'" title="Read the card" @close="sheet = undefined">
      <LeagueDice :faces="selection.faces" class="justify-center" />
      <template v-for="(card, index) in cards" :key="index">
        <CardImage v-if="card.isReadOffImage" :card class="max-h-[65dvh] min-h-24 w-full rounded-xl" />
        <PlayerCard v-else :card class="mx-auto w-56" />
      </template>
    </ModalSheet>
    <DeclareSheet v-else-if="sheet" :decision-id="decision.id" :faces="selection.faces" @close="sheet = undefined" />
  </template>
  <div
    v-else-if="view.turn?.shown && view.turn.selected && !view.isRolling"
    class="flex min-h-11 items-center gap-2 rounded-lg bg-paper pl-2 text-sm"
  >
    <p role="status" aria-label="Selection" class="min-w-0 flex-1 leading-tight">
      The roll {{ view.turn.shown.selection.faces.join(", ") }} was read as <b>{{ view.turn.selected.label }}</b>
    </p>
    <DisputeButton :key="view.turn.selected.sequence" :selected="view.turn.selected" />
  </div>
</template>
