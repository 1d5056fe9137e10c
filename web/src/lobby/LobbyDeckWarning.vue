<script setup lang="ts">
// Says what is wrong with the deck that a team has in a lobby.
import type { GameFragment } from "#graphql";
import { useViewer } from "@/account/viewer";

defineProps<{ warning: NonNullable<GameFragment["deckWarning"]>; teamId: string }>();
const viewer = useViewer();
</script>

<template>
  <div role="alert" class="rounded-lg border border-bad bg-bad-wash px-3 pt-2 text-sm">
    <p>{{ warning.message }}</p>
    <RouterLink :to="`/decks/${warning.deckId ?? 'new'}`" class="link" @click="viewer.pickedTeamId = teamId">{{
      warning.deckId ? "Edit the deck" : "Make a deck"
    }}</RouterLink>
  </div>
</template>
