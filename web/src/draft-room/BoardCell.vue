<script setup lang="ts">
// Shows one pick on the board, coloured by what its player does.
import { computed } from "vue";
import { surname } from "@/format";
import { mainPosition } from "@/franchise/names";
import type { Slot } from "./board";
import { useRoom } from "./room";

const { pick } = defineProps<{ pick: Slot }>();
const room = useRoom();

const isOnTheClock = computed(() => pick.number === room.draft.onTheClock?.number);
const label = computed(() => {
  if (room.isAuction) return `for ${pick.price}`;
  const isTraded = pick.teamId !== pick.originalTeamId;
  return isTraded ? `${pick.number} to ${room.teamById(pick.teamId)?.abbreviation}` : `${pick.number}`;
});
const colour = computed(() => {
  const role = pick.player?.pitcher?.role;
  if (!role) return "bg-good-wash";
  return role === "STARTER" ? "bg-sky-wash" : "bg-violet-wash";
});
</script>

<template>
  <button
    v-if="pick.player"
    aria-haspopup="dialog"
    class="block h-11 w-full rounded-md px-1.5 text-left leading-tight hover:brightness-95"
    :class="colour"
    @click="room.shownPlayer = pick.player"
  >
    <b class="block truncate text-sm">{{ surname(pick.player.name) }}</b>
    <span class="flex justify-between gap-1 text-2xs whitespace-nowrap text-muted">
      <span>{{ mainPosition(pick.player) }} {{ pick.player.points }}</span>
      <span class="truncate">{{ label }}</span>
    </span>
  </button>
  <p
    v-else
    class="grid h-11 place-content-center rounded-md text-center text-xs"
    :class="isOnTheClock ? 'bg-accent font-bold' : 'bg-subtle text-muted'"
  >
    <span v-if="isOnTheClock">On the clock</span>
    <span v-else-if="pick.isPassed">Passed</span>
    {{ label }}
  </p>
</template>
