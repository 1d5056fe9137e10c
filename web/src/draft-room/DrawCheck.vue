<script setup lang="ts">
// Checks the dice that drew a draft's order, on the viewer's own device.
import { CircleCheck, Dices, TriangleAlert } from "@lucide/vue";
import { computed } from "vue";
import type { DraftRoomFragment } from "#graphql";
import { seenCommitment } from "@/game/dice/commitments";
import { faultIn } from "@/game/dice/verify";
import { useRoom } from "./room";

const { draw } = defineProps<{ draw: NonNullable<DraftRoomFragment["draw"]> }>();
const room = useRoom();
const commitment = computed(() => seenCommitment(room.draft.id) ?? draw.commitment);

/** The highest first die picks first, and the later dice break ties. */
function byRolls(one: { rolls: number[] }, other: { rolls: number[] }): number {
  return one.rolls.map((roll, die) => (other.rolls[die] ?? 0) - roll).find(Boolean) ?? 0;
}

const fault = computed(() => {
  if (!draw.seed) return undefined;
  const revealed = { commitment: commitment.value, seed: draw.seed, homeNonce: "", awayNonce: "" };
  const rolls = draw.teams.flatMap((team) => team.rolls);
  const isInOrder = draw.teams.toSorted(byRolls).every(({ team }, place) => team.id === room.draft.order[place]?.id);
  return faultIn(revealed, rolls) ?? (isInOrder ? undefined : "The order does not follow the dice.");
});
</script>

<template>
  <section aria-label="The draw" class="panel flex flex-col gap-2 pb-1">
    <p class="flex items-center gap-3">
      <template v-if="!draw.seed"
        ><Dices class="size-8 shrink-0" />Dice draw the order when the draft starts. They are sealed already, and anyone
        can check them afterwards.</template
      >
      <template v-else-if="fault"><TriangleAlert class="size-8 shrink-0 text-bad" />{{ fault }}</template>
      <template v-else
        ><CircleCheck class="size-8 shrink-0 text-good" />Your browser has checked the draw. Every die follows from the
        seed, and the highest rolls pick first.</template
      >
    </p>
    <details>
      <summary class="py-3 text-sm font-semibold">The figures</summary>
      <dl class="pb-3 text-xs">
        <dt class="font-semibold">Fingerprint published before the draw (the commitment)</dt>
        <dd class="font-mono break-all">{{ commitment }}</dd>
        <template v-if="draw.seed">
          <dt class="mt-1 font-semibold">Secret number shown after the draw (the seed)</dt>
          <dd class="font-mono break-all">{{ draw.seed }}</dd>
        </template>
      </dl>
    </details>
  </section>
</template>
