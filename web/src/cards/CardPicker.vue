<script setup lang="ts">
// Lets a user pick some of a team's cards, in a sheet.
import { Check } from "@lucide/vue";
import type { CardFragment } from "#graphql";
import { hasId } from "@/lists";
import ModalSheet from "@/ui/ModalSheet.vue";
import CardBrowser from "./CardBrowser.vue";
import PlayerCard from "./PlayerCard.vue";

/** `whyUnavailable` says why a card cannot be picked. */
const { picked } = defineProps<{
  title: string;
  teamId: string;
  picked: CardFragment[];
  whyUnavailable?: (card: CardFragment) => string | undefined;
}>();
defineEmits<{ toggle: [CardFragment]; close: [] }>();
const isPicked = (card: CardFragment): boolean => hasId(picked, card.id);
</script>

<template>
  <ModalSheet :title is-wide class="h-[90dvh]" @close="$emit('close')">
    <div class="sticky top-13 z-10 -mx-4 -mt-1 flex items-center gap-4 bg-paper px-4 pb-2">
      <div class="min-w-0 flex-1"><slot /></div>
      <button type="button" class="button primary" @click="$emit('close')">Done</button>
    </div>
    <CardBrowser v-slot="{ card }" :team-id>
      <button
        type="button"
        class="relative block w-full rounded-xl aria-pressed:ring-4 aria-pressed:ring-accent"
        :aria-pressed="isPicked(card)"
        :disabled="!!whyUnavailable?.(card) && !isPicked(card)"
        @click="$emit('toggle', card)"
      >
        <PlayerCard :card="card.template" :rarity="card.rarity" :class="{ 'opacity-50': whyUnavailable?.(card) }" />
        <Check
          v-if="isPicked(card)"
          class="absolute top-10 right-2 size-9 rounded-full bg-accent p-1.5 ring-2 ring-ink"
        />
        <span v-if="whyUnavailable?.(card)" class="tag absolute top-16 left-1/2 -translate-x-1/2 bg-plate text-white">{{
          whyUnavailable(card)
        }}</span>
      </button>
    </CardBrowser>
  </ModalSheet>
</template>
