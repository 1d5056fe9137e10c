<script setup lang="ts">
import { computed, ref, watch } from "vue";
import type { ChartResult, OptionFragment } from "#graphql";
import CardImage from "@/cards/CardImage.vue";
import PlayerCard from "@/cards/PlayerCard.vue";
import { RESULTS } from "@/cards/printed";
import { words } from "@/format";
import ModalSheet from "@/ui/ModalSheet.vue";
import { useTable } from "../table";
import DeclareSheet from "./DeclareSheet.vue";
import DisputeButton from "./DisputeButton.vue";
import LeagueDice from "./LeagueDice.vue";

/** The dice that are being read off a card's image, or what the other side has just read. */
defineProps<{ isHeld: boolean }>();
defineEmits<{ choose: [OptionFragment] }>();
const [table, sheet] = [useTable(), ref<"card" | "moves">()];
const decision = computed(() => table.game.decision);
const selection = computed(() => decision.value?.selection);
watch(
  () => decision.value?.id,
  () => (sheet.value = undefined),
);

/** In the order of a chart, with none marked: the default is only what the stand-in chart gives. */
const options = computed(() => {
  if (decision.value?.side !== table.game.viewerSide || table.game.isPaused) return [];
  return (Object.keys(RESULTS) as ChartResult[]).flatMap((result) => {
    const option = decision.value?.options.find((option) => option.result === result);
    return option ? { result, option } : [];
  });
});
const cards = computed(() => {
  const { pitcher, batter } = table.game;
  const men = selection.value?.card ? [selection.value.card === "PITCHER" ? pitcher : batter] : [pitcher, batter];
  return men
    .flatMap((man) => (man && table.cardOf(man)) ?? [])
    .sort((a, b) => Number(b.isReadOffImage) - Number(a.isReadOffImage));
});
</script>

<template>
  <template v-if="decision && selection">
    <div class="flex items-center gap-2 px-1">
      <LeagueDice :faces="selection.faces" class="flex-1" />
      <button class="button px-3 text-sm" @click="sheet = 'card'">
        {{ selection.card ? `${words(selection.card)}'s card` : "Both cards" }}
      </button>
    </div>
    <div v-if="options.length" role="group" aria-label="Results" class="grid grid-cols-5 gap-1">
      <button
        v-for="{ result, option } in options"
        :key="result"
        class="button flex-col gap-0 px-0"
        :class="RESULTS[result].isOut ? 'bg-stone-200' : 'bg-green-100'"
        :aria-disabled="isHeld"
        @click="$emit('choose', option)"
      >
        {{ RESULTS[result].short }} <span class="text-2xs font-normal">{{ words(result) }}</span>
      </button>
    </div>
    <button v-if="options.length && table.game.runners.length" class="button text-sm" @click="sheet = 'moves'">
      The card moves the runners too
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
    v-else-if="table.turn?.shown && table.turn.selected && !table.isRolling"
    class="flex min-h-11 items-center gap-2 rounded-lg bg-paper pl-2 text-sm"
  >
    <p role="status" aria-label="Selection" class="min-w-0 flex-1 leading-tight">
      The roll {{ table.turn.shown.selection.faces.join(", ") }} was read as <b>{{ table.turn.selected.label }}</b>
    </p>
    <DisputeButton :key="table.turn.selected.sequence" :selected="table.turn.selected" />
  </div>
</template>
