<script setup lang="ts">
// Leads from one game to the next that waits for the viewer, if any does.
import { ArrowRight } from "@lucide/vue";
import { computed } from "vue";
import { useWaitingGames } from "./waiting";

const { gameId } = defineProps<{ gameId: string }>();
const waiting = useWaitingGames();
const others = computed(() => waiting.besides(gameId));

function noteVisits(nextId: string): void {
  waiting.noteVisit(gameId);
  waiting.noteVisit(nextId);
}
</script>

<template>
  <RouterLink
    v-if="others.nextId"
    :to="`/games/${others.nextId}`"
    class="button shrink-0"
    @click="noteVisits(others.nextId)"
  >
    Next game <span class="font-normal">({{ others.count }} waiting)</span><ArrowRight class="size-5" />
  </RouterLink>
</template>
