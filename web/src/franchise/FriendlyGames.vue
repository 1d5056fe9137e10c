<script setup lang="ts">
// Offers a franchise team the games that do not count in its season.
import { ref } from "vue";
import ChallengeSheet from "@/play/ChallengeSheet.vue";
import ComputerGame from "@/play/ComputerGame.vue";

defineProps<{ deckId: string }>();
const isChallenging = ref(false);
</script>

<template>
  <details class="panel py-0">
    <summary class="py-3 font-semibold">Friendly games</summary>
    <div class="flex flex-col gap-3 pb-4">
      <p class="note">These use your active roster, and do not count in the standings.</p>
      <ComputerGame :deck-id />
      <button class="button" @click="isChallenging = true">Challenge a team or post a game</button>
    </div>
  </details>
  <ChallengeSheet v-if="isChallenging" @close="isChallenging = false" />
</template>
