<script setup lang="ts">
import { ref, shallowRef, watch } from "vue";
import { useRouter } from "vue-router";
import {
  type GameMode,
  JoinQueueDocument,
  LeaveQueueDocument,
  MatchFoundDocument,
  type MatchTicketStatus,
  TicketDocument,
  type TicketFragment,
} from "#graphql";
import { useTeam } from "@/account/viewer";
import { useAction } from "@/api/action";
import { useLoad } from "@/api/queries";
import { follow } from "@/api/socket";
import { whileSet } from "@/scope";
import { useToasts } from "@/shell/toasts";
import ActionForm from "@/ui/ActionForm.vue";
import CheckField from "@/ui/CheckField.vue";
import RadioRow from "@/ui/RadioRow.vue";
import { PACES } from "./names";

const ENDINGS: Partial<Record<MatchTicketStatus, string>> = {
  EXPIRED: "The search ended with no match.",
  INVALID_DECK: "The search ended, since your deck is no longer legal.",
};

const { deckId } = defineProps<{ deckId: string }>();
const [team, action, router, toasts] = [useTeam(), useAction(), useRouter(), useToasts()];
const [mode, isRanked] = [ref<GameMode>("LIVE"), ref(true)];
const ticket = shallowRef<TicketFragment | null>();
const earlier = useLoad(TicketDocument, () => ({ teamId: team.id }));

watch(
  () => earlier.data?.team?.matchTicket,
  (found) => (ticket.value ??= found),
);
whileSet(
  () => ticket.value?.id,
  (ticketId) =>
    follow(
      MatchFoundDocument,
      () => ({ ticketId }),
      ({ matchFound: { game, status } }) => {
        ticket.value = undefined;
        if (game) router.push(`/games/${game.id}`);
        else if (ENDINGS[status]) toasts.say(ENDINGS[status]);
      },
    ),
);

async function submit(): Promise<void> {
  // Leaving is confirmed by the subscription, which also knows if a match came first.
  if (ticket.value) await action.run(LeaveQueueDocument, { ticketId: ticket.value.id });
  else
    ticket.value = (
      await action.run(JoinQueueDocument, { input: { deckId, mode: mode.value, isRanked: isRanked.value } })
    )?.ticket;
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
      <span class="size-6 shrink-0 animate-spin rounded-full border-3 border-line border-t-brand" />
      Looking for a team rated near {{ team.rating }}.
      {{ ticket.mode === "LIVE" ? "The game starts as soon as one is found." : "You can leave: your inbox will say." }}
    </p>
    <div v-else class="flex items-end gap-4">
      <RadioRow v-model="mode" label="Pace" :options="PACES" class="flex-1" />
      <CheckField v-model="isRanked">Ranked</CheckField>
    </div>
  </ActionForm>
</template>
