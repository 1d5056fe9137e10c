<script setup lang="ts">
// Takes a seat in a game, with a deck that the manager picks.
import { AcceptDocument, type GameFragment } from "#graphql";
import { useAction } from "@/api/action";
import { useDeckChoice } from "@/decks/choice";
import DeckField from "@/decks/DeckField.vue";
import type { GameAddress } from "@/game/feed";
import { randomText } from "@/random";
import ActionForm from "@/ui/ActionForm.vue";

const { address, teamId, button = "Accept" } = defineProps<{ address: GameAddress; teamId: string; button?: string }>();
const emit = defineEmits<{ accepted: [GameFragment | null | undefined] }>();
const action = useAction();
const choice = useDeckChoice(teamId);

async function accept(): Promise<void> {
  if (!choice.deckId) return;
  const input = { gameId: address.id, shareCode: address.shareCode, deckId: choice.deckId, nonce: randomText() };
  const result = await action.run(AcceptDocument, { input });
  emit("accepted", result?.game);
}
</script>

<template>
  <ActionForm v-if="choice.deckId" :action :button @submit="accept"><DeckField :choice /></ActionForm>
  <DeckField v-else :choice />
</template>
