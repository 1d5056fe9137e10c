<script setup lang="ts">
import { DraftCardDocument, type GauntletFragment } from "#graphql";
import { useAction } from "@/api/action";
import PlayerCard from "@/cards/PlayerCard.vue";
import ProblemList from "@/ui/ProblemList.vue";

const { gauntlet } = defineProps<{ gauntlet: GauntletFragment }>();
const emit = defineEmits<{ changed: [GauntletFragment | null | undefined] }>();
const action = useAction();

async function pick(templateId: string): Promise<void> {
  if (action.isBusy) return;
  emit("changed", (await action.run(DraftCardDocument, { input: { gauntletId: gauntlet.id, templateId } }))?.gauntlet);
}
</script>

<template>
  <section aria-label="Draft" class="flex flex-col gap-2">
    <h2 class="heading" aria-live="polite">Pick {{ gauntlet.picks.length + 1 }} of {{ gauntlet.rules.picks }}</h2>
    <ProblemList :problems="action.problems" />
    <ul class="grid grid-cols-2 gap-3 sm:grid-cols-[repeat(auto-fill,13rem)]">
      <!-- Keyed by place, so that the focus stays from one pick to the next. -->
      <li v-for="(card, place) in gauntlet.offer" :key="place" class="min-w-0">
        <button
          class="block w-full rounded-xl transition-transform hover:-translate-y-0.5"
          :aria-disabled="action.isBusy"
          @click="pick(card.id)"
        >
          <span class="sr-only">Draft </span><PlayerCard :key="card.id" :card class="animate-reveal" />
        </button>
      </li>
    </ul>
  </section>
</template>
