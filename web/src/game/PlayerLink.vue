<script setup lang="ts">
// Links its slot to a man's page, if he has one.
import { computed } from "vue";
import type { PlayerFragment } from "#graphql";
import { useGameView } from "./view";

const { player } = defineProps<{ player: PlayerFragment }>();
const view = useGameView();
const to = computed(() => view.pathOf(player));
</script>

<template>
  <RouterLink v-if="to" :to class="flex min-h-11 min-w-11 items-center font-semibold text-brand-ink hover:underline"
    ><slot
  /></RouterLink>
  <span v-else class="flex min-h-11 items-center font-semibold"><slot /></span>
</template>
