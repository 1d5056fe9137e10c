<script setup lang="ts">
// Checks a finished game's dice, and explains the check.
import { CircleCheck, TriangleAlert } from "@lucide/vue";
import { computed } from "vue";
import ModalSheet from "@/ui/ModalSheet.vue";
import { useGameView } from "../view";
import { seenCommitment } from "./commitments";
import { faultIn } from "./verify";

defineEmits<{ close: [] }>();
const view = useGameView();
const seen = seenCommitment(view.game.id);

const outcome = computed(() => {
  const { dice, sequence } = view.game;
  if (!dice.seed || view.events.at(-1)?.sequence !== sequence) return undefined;
  const rolls = view.events.filter((event) => event.__typename === "DiceRolled").map(({ roll }) => roll);
  return {
    dice: rolls.length,
    fault: faultIn({ ...dice, seed: dice.seed, commitment: seen ?? dice.commitment }, rolls),
  };
});
const figures = computed(() => {
  const { commitment, seed, homeNonce, awayNonce } = view.game.dice;
  const all = [
    { name: "Fingerprint published before the game (the commitment)", value: seen ?? commitment },
    { name: "Secret number shown after the game (the seed)", value: seed },
    { name: "Random text that the home team mixed in (its nonce)", value: homeNonce },
    { name: "Random text that the visiting team mixed in (its nonce)", value: awayNonce },
  ];
  return all.filter(({ value }) => value);
});
</script>

<template>
  <ModalSheet title="Check the dice" @close="$emit('close')">
    <p role="status" class="panel flex items-center gap-3 font-semibold">
      <template v-if="!outcome">Checking the dice…</template>
      <template v-else-if="outcome.fault"
        ><TriangleAlert class="size-8 shrink-0 text-bad" />{{ outcome.fault }}</template
      >
      <template v-else
        ><CircleCheck class="size-8 shrink-0 text-good" />No roll was changed. The seed matches its fingerprint, and all
        {{ outcome.dice }} dice follow from it.</template
      >
    </p>
    <p class="note">
      Before the game, the server picked a secret number, the seed, and published a fingerprint of it. Your browser has
      just worked out every roll again from that seed.
      {{
        seen
          ? "It used the fingerprint that it saved before the game ended."
          : "It did not see this game before it ended, so it took the server's word for the fingerprint."
      }}
    </p>
    <dl class="text-xs">
      <template v-for="{ name, value } in figures" :key="name">
        <dt class="mt-1 font-semibold">{{ name }}</dt>
        <dd class="font-mono break-all">{{ value }}</dd>
      </template>
    </dl>
  </ModalSheet>
</template>
