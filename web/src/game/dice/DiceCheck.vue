<script setup lang="ts">
import { CircleCheck, TriangleAlert } from "@lucide/vue";
import { computed } from "vue";
import ModalSheet from "@/ui/ModalSheet.vue";
import { useTable } from "../table";
import { seenCommitment } from "./commitments";
import { faultIn } from "./verify";

defineEmits<{ close: [] }>();
const table = useTable();
const seen = seenCommitment(table.game.id);

const outcome = computed(() => {
  const { dice, sequence } = table.game;
  if (!dice.seed || table.events.at(-1)?.sequence !== sequence) return undefined;
  const rolls = table.events.flatMap((event) => (event.__typename === "DiceRolled" ? event.roll : []));
  return {
    dice: rolls.length,
    fault: faultIn({ ...dice, seed: dice.seed, commitment: seen ?? dice.commitment }, rolls),
  };
});
const figures = computed(() => {
  const { commitment, seed, homeNonce, awayNonce } = table.game.dice;
  return { Commitment: seen ?? commitment, Seed: seed, "Home nonce": homeNonce, "Away nonce": awayNonce };
});
</script>

<template>
  <ModalSheet title="Check the dice" @close="$emit('close')">
    <p role="status" class="panel flex items-center gap-3 font-semibold">
      <template v-if="!outcome">Reading the game…</template>
      <template v-else-if="outcome.fault"
        ><TriangleAlert class="size-8 shrink-0 text-bad" />{{ outcome.fault }}</template
      >
      <template v-else
        ><CircleCheck class="size-8 shrink-0 text-good" />The seed matches the commitment, and all
        {{ outcome.dice }} dice follow from it.</template
      >
    </p>
    <p class="note">
      The server fixed a secret seed before the game, and published its hash as the commitment. Your browser has just
      worked every die out again from that seed.
      {{
        seen
          ? "It used the commitment that it saw before the game ended."
          : "It did not see this game before it ended, so it took the server's word for the commitment."
      }}
    </p>
    <dl class="text-xs">
      <template v-for="(value, name) in figures" :key="name">
        <dt class="mt-1 font-semibold">{{ name }}</dt>
        <dd class="font-mono break-all">{{ value || "none" }}</dd>
      </template>
    </dl>
  </ModalSheet>
</template>
