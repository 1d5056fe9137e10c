<script setup lang="ts">
// Starts or stops a search for an opponent.
import { computed, ref, watch } from "vue";
import { useRouter } from "vue-router";
import { type GameMode, JoinQueueDocument, LeaveQueueDocument } from "#graphql";
import { useTeam } from "@/account/viewer";
import { useAction } from "@/api/action";
import ActionForm from "@/ui/ActionForm.vue";
import CheckField from "@/ui/CheckField.vue";
import RadioRow from "@/ui/RadioRow.vue";
import { PACES } from "./names";
import { useUnderway } from "./underway";

const { deckId } = defineProps<{ deckId: string }>();
const team = useTeam();
const action = useAction();
const router = useRouter();
const underway = useUnderway();
const mode = ref<GameMode>("LIVE");
const isRanked = ref(true);
const ticket = computed(() => underway.tickets.find((ticket) => ticket.team.id === team.id));

// On any other screen there may be work in hand, so the bar offers the game instead.
watch(
  () => underway.match,
  (match) => {
    if (match?.teamId === team.id) router.push(`/games/${match.gameId}`);
  },
);

async function submit(): Promise<void> {
  if (ticket.value) {
    // Leaving is confirmed by the subscription, which also knows if a match came first.
    await action.run(LeaveQueueDocument, { ticketId: ticket.value.id });
    return;
  }
  const input = { deckId, mode: mode.value, isRanked: isRanked.value };
  const result = await action.run(JoinQueueDocument, { input });
  const game = result?.ticket?.game;
  if (game) await router.push(`/games/${game.id}`);
}
</script>

<template>
  <ActionForm
    :action
    :button="ticket ? 'Stop looking' : 'Find a match'"
    :is-dangerous="!!ticket"
    class="panel"
    @submit="submit"
  >
    <h2 class="heading">Matchmaking</h2>
    <p v-if="ticket" role="status" class="flex items-center gap-3">
      <span class="size-6 shrink-0 animate-spin rounded-full border-3 border-line border-t-brand-ink" />
      Looking for a team rated near {{ team.rating }}.
      {{
        ticket.mode === "LIVE"
          ? "The game starts as soon as one is found."
          : "You can close this page. Your inbox will tell you when one is found."
      }}
    </p>
    <div v-else class="flex flex-wrap items-end gap-x-4">
      <RadioRow v-model="mode" label="Pace" :options="PACES" class="flex-1 basis-52" />
      <CheckField v-model="isRanked">Ranked</CheckField>
    </div>
  </ActionForm>
</template>
