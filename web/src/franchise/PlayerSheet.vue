<script setup lang="ts">
// Shows a player's whole card in a sheet. Its slot has what can be done with him.
import type { TemplateFragment } from "#graphql";
import PlayerCard from "@/cards/PlayerCard.vue";
import { usePlayerPath } from "@/site/shown-league";
import ModalSheet from "@/ui/ModalSheet.vue";

/** `others` are the other cards of a two-way player. */
defineProps<{ card: TemplateFragment; others?: TemplateFragment[] }>();
defineEmits<{ close: [] }>();
const pathOfPlayer = usePlayerPath();
</script>

<template>
  <ModalSheet :title="card.name" @close="$emit('close')">
    <div class="flex justify-center gap-3">
      <PlayerCard v-for="face in [card, ...(others ?? [])]" :key="face.id" :card="face" class="w-52" />
    </div>
    <slot />
    <RouterLink :to="pathOfPlayer(card.id)" class="link -my-2 self-center">His stats and games</RouterLink>
  </ModalSheet>
</template>
