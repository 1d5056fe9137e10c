<script setup lang="ts">
// Offers the cards for a gauntlet's next pick.
import { computed, ref, watch } from "vue";
import { DraftCardDocument, type GauntletFragment } from "#graphql";
import { useAction } from "@/api/action";
import PlayerCard from "@/cards/PlayerCard.vue";
import ProblemList from "@/ui/ProblemList.vue";

const { gauntlet } = defineProps<{ gauntlet: GauntletFragment }>();
const emit = defineEmits<{ changed: [GauntletFragment | null | undefined] }>();
const action = useAction();
const pickNumber = computed(() => gauntlet.picks.length + 1);
/** A card is chosen before it is drafted, so that a stray tap on the next four cannot take one of them. */
const chosenId = ref<string>();
watch(pickNumber, () => (chosenId.value = undefined));

async function press(templateId: string): Promise<void> {
  if (action.isBusy) return;
  if (chosenId.value !== templateId) {
    chosenId.value = templateId;
    return;
  }
  const input = { gauntletId: gauntlet.id, templateId, pickNumber: pickNumber.value };
  const picked = await action.run(DraftCardDocument, { input });
  emit("changed", picked?.gauntlet);
}
</script>

<template>
  <section aria-label="Draft" class="flex flex-col gap-2">
    <h2 class="heading" aria-live="polite">Pick {{ pickNumber }} of {{ gauntlet.rules.picks }}</h2>
    <p class="note">Press a card to choose it, and again to draft it.</p>
    <ProblemList :problems="action.problems" />
    <ul class="grid grid-cols-2 gap-3 sm:grid-cols-[repeat(auto-fill,13rem)]">
      <!-- The cards are keyed by place, so that the focus stays from one pick to the next. -->
      <li v-for="(card, place) in gauntlet.offer" :key="place" class="min-w-0">
        <button
          class="relative block w-full touch-manipulation rounded-xl transition-transform hover:-translate-y-0.5"
          :class="{ 'ring-4 ring-brand-ink': card.id === chosenId }"
          :aria-disabled="action.isBusy"
          @click="press(card.id)"
        >
          <span class="sr-only">{{ card.id === chosenId ? "Draft " : "Choose " }}</span>
          <PlayerCard :key="card.id" :card class="animate-reveal" />
          <span
            v-if="card.id === chosenId"
            aria-hidden="true"
            class="absolute inset-x-0 bottom-0 rounded-b-lg bg-plate py-0.5 text-xs font-semibold text-white"
          >
            Press again to draft
          </span>
        </button>
      </li>
    </ul>
  </section>
</template>
