<script setup lang="ts">
// Shows one list of a roster, such as its bullpen.
import { countOf } from "@/format";
import PlayerButton from "@/franchise/PlayerButton.vue";
import type { Group } from "./groups";

defineProps<{ group: Group }>();
defineEmits<{ show: [cardId: string] }>();
</script>

<template>
  <section :aria-label="group.title" class="flex flex-col gap-2">
    <div class="flex items-baseline justify-between">
      <h2 class="heading">{{ group.title }}</h2>
      <span class="note">{{ group.entries.length }}{{ group.places === undefined ? "" : ` of ${group.places}` }}</span>
    </div>
    <ul v-if="group.entries.length" class="rows">
      <li v-for="{ player, label } in group.entries" :key="player.card.id" class="row min-h-0 gap-1 py-1">
        <b class="w-7 shrink-0 text-sm">{{ label }}</b>
        <PlayerButton :card="player.card.template" @click="$emit('show', player.card.id)">
          <span v-if="player.status === 'INJURED'" class="tag bg-bad-wash text-bad">{{
            player.gamesOut ? `Out ${countOf(player.gamesOut, "game")}` : "Fit, needs a place"
          }}</span>
          <span v-else-if="player.otherCards.length" class="tag">Two-way</span>
        </PlayerButton>
      </li>
    </ul>
    <p v-else class="note rounded-xl border border-dashed border-edge p-3">Nobody.</p>
  </section>
</template>
