<script setup lang="ts">
// Picks one of a team's legal decks for a game.
import { formatNumber } from "@/format";
import LoadState from "@/ui/LoadState.vue";
import SelectField from "@/ui/SelectField.vue";
import type { DeckChoice } from "./choice";

defineProps<{ choice: DeckChoice }>();
</script>

<template>
  <LoadState
    :of="choice.load"
    :empty="!choice.deckId && 'None of your decks is legal. Fix one, or build a new one, to play.'"
  >
    <template #empty><RouterLink to="/decks" class="button primary">Go to your decks</RouterLink></template>
    <SelectField
      :model-value="choice.deckId"
      label="Deck"
      :options="
        choice.legal.map(({ id, name, points }) => ({ value: id, label: `${name} · ${formatNumber(points)} pts` }))
      "
      @update:model-value="choice.pick"
    />
  </LoadState>
</template>
