<script setup lang="ts">
import { AcceptDocument, type GameFragment } from "#graphql";
import { useAction } from "@/api/action";
import { useDeckChoice } from "@/decks/choice";
import DeckField from "@/decks/DeckField.vue";
import type { Address } from "@/game/feed";
import { randomText } from "@/random";
import ActionForm from "@/ui/ActionForm.vue";

const { address, teamId, button = "Accept" } = defineProps<{ address: Address; teamId: string; button?: string }>();
const emit = defineEmits<{ accepted: [GameFragment | null | undefined] }>();
const [action, choice] = [useAction(), useDeckChoice(teamId)];

async function accept(): Promise<void> {
  if (!choice.deckId) return;
  const input = { gameId: address.id, shareCode: address.shareCode, deckId: choice.deckId, nonce: randomText() };
  emit("accepted", (await action.run(AcceptDocument, { input }))?.game);
}
</script>

<template>
  <ActionForm v-if="choice.deckId" :action :button @submit="accept"><DeckField :choice /></ActionForm>
  <DeckField v-else :choice />
</template>
