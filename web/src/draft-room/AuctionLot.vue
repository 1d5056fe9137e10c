<script setup lang="ts">
// Shows the player who is up in an auction, and takes the viewer's sealed bid.
import { computed, ref } from "vue";
import { DraftBidDocument, type DraftRoomFragment, type TemplateFragment } from "#graphql";
import { useAction } from "@/api/action";
import PlayerButton from "@/franchise/PlayerButton.vue";
import ProblemList from "@/ui/ProblemList.vue";
import TextField from "@/ui/TextField.vue";
import { type NumberFieldValue, wholeNumber } from "@/ui/typing";
import AutopilotLink from "./AutopilotLink.vue";
import NeedsLine from "./NeedsLine.vue";
import { useRoom } from "./room";

const { turn } = defineProps<{ turn: NonNullable<DraftRoomFragment["onTheClock"]>; player: TemplateFragment }>();
const room = useRoom();
const action = useAction();
const amount = ref<NumberFieldValue>(room.draft.viewerBid || "");

const ownBid = computed(() => {
  const { viewerBid } = room.draft;
  if (viewerBid === 0) return "You have passed. You can still bid until the other teams have.";
  return viewerBid ? `Your sealed bid is ${viewerBid}. You can change it until the other teams have bid.` : undefined;
});

async function bid(offered: number): Promise<void> {
  await action.run(DraftBidDocument, { input: { draftId: room.draft.id, number: turn.number, amount: offered } });
}
</script>

<template>
  <section aria-label="Up for bids" class="panel flex flex-col gap-2 px-3 py-2">
    <div>
      <h2 class="truncate text-xs font-semibold text-muted">Nominated by {{ turn.team.name }}</h2>
      <div class="flex"><PlayerButton :card="player" @click="room.shownPlayer = player" /></div>
    </div>
    <template v-if="room.mayBid">
      <form class="grid grid-cols-[1fr_auto_auto] items-end gap-2" @submit.prevent="bid(wholeNumber(amount) ?? 0)">
        <TextField v-model="amount" label="Your bid" type="number" inputmode="numeric" min="1" required />
        <button class="button primary" :aria-disabled="action.isBusy">Bid</button>
        <button
          v-if="turn.team.id !== room.own?.team.id"
          type="button"
          class="button"
          :aria-disabled="action.isBusy"
          @click="bid(0)"
        >
          Pass
        </button>
      </form>
      <ProblemList :problems="action.problems" />
      <p role="status" class="note">
        {{ ownBid ?? "Bids are sealed. The highest wins, and pays the second highest plus one." }}
      </p>
    </template>
    <div v-if="room.own" class="border-t border-line pt-2">
      <NeedsLine :standing="room.own" />
      <AutopilotLink :team="room.own.team" />
    </div>
  </section>
</template>
