<script setup lang="ts">
// Lists a draft's last few picks, newest first.
import { computed } from "vue";
import { mainPosition } from "@/franchise/names";
import { useRoom } from "./room";

const SHOWN = 5;

const room = useRoom();
const picks = computed(() => room.board.made.slice(-SHOWN).reverse());
</script>

<template>
  <section v-if="picks.length" class="flex flex-col gap-2">
    <h2 class="heading">Latest picks</h2>
    <ol aria-label="Latest picks" class="rows">
      <li v-for="{ number, player, teamId, price } in picks" :key="number">
        <button class="row min-h-11 py-1" aria-haspopup="dialog" @click="room.shownPlayer = player">
          <span class="w-7 shrink-0 text-sm text-muted tabular-nums">{{ number }}</span>
          <span class="min-w-0 flex-1 leading-tight *:block *:truncate">
            <b>{{ player.name }}</b>
            <span class="text-xs text-muted">{{ room.teamById(teamId)?.name }}{{ price ? `, for ${price}` : "" }}</span>
          </span>
          <span class="tag">{{ mainPosition(player) }}</span>
        </button>
      </li>
    </ol>
  </section>
</template>
