<script setup lang="ts">
// Starts a game against the computer.
import { useStorage } from "@vueuse/core";
import type { ComputerLevel } from "#graphql";
import ActionForm from "@/ui/ActionForm.vue";
import { choices } from "@/ui/fields";
import RadioRow from "@/ui/RadioRow.vue";
import { useCreateGame } from "./create";

const LEVELS = choices<ComputerLevel>({ EASY: "Easy", NORMAL: "Normal", HARD: "Hard" });

defineProps<{ deckId: string }>();
const computerLevel = useStorage<ComputerLevel>("dugout.level", "EASY");
const { action, create } = useCreateGame();
</script>

<template>
  <ActionForm
    :action
    button="Play the computer"
    class="panel"
    @submit="create({ deckId, mode: 'VS_AI', computerLevel })"
  >
    <h2 class="heading">Play now</h2>
    <RadioRow v-model="computerLevel" label="Level" :options="LEVELS" />
  </ActionForm>
</template>
