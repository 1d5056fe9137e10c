<script setup lang="ts">
// Shows a player's card, and lets the viewer draft, nominate or queue him.
import { computed, ref } from "vue";
import { DraftNominateDocument, type TemplateFragment } from "#graphql";
import PlayerSheet from "@/franchise/PlayerSheet.vue";
import ActionForm from "@/ui/ActionForm.vue";
import ProblemList from "@/ui/ProblemList.vue";
import TextField from "@/ui/TextField.vue";
import { type NumberFieldValue, wholeNumber } from "@/ui/typing";
import { usePicking } from "./picking";
import { useRoom } from "./room";

const { player } = defineProps<{ player: TemplateFragment }>();
const emit = defineEmits<{ close: [] }>();
const room = useRoom();
const { action, pick } = usePicking();
const openingBid = ref<NumberFieldValue>(1);

const takenWith = computed(() => room.board.made.find((slot) => slot.player.playerKey === player.playerKey));
const isOwn = computed(() => room.ownPlayers.some(({ playerKey }) => playerKey === player.playerKey));

async function draft(): Promise<void> {
  if (await pick(player)) emit("close");
}

async function nominate(number: number): Promise<void> {
  const input = { draftId: room.draft.id, number, templateId: player.id, amount: wholeNumber(openingBid.value) ?? 1 };
  if (await action.run(DraftNominateDocument, { input })) emit("close");
}
</script>

<template>
  <PlayerSheet :card="player" @close="emit('close')">
    <p v-if="takenWith" role="status" class="text-center">
      {{ room.teamById(takenWith.teamId)?.name }} took him
      {{ takenWith.price ? `for ${takenWith.price}` : `with pick ${takenWith.number}` }}.
    </p>
    <p v-else-if="isOwn" class="text-center">He is on your roster.</p>
    <template v-else-if="room.own">
      <ActionForm
        v-if="room.ownTurn && room.isAuction"
        :action
        :button="`Nominate ${player.name}`"
        @submit="nominate(room.ownTurn.number)"
      >
        <TextField
          v-model="openingBid"
          label="Your sealed bid"
          name="amount"
          :hint="`You have ${room.own.budgetLeft} to spend. The winner pays the second highest bid plus one.`"
          type="number"
          inputmode="numeric"
          min="1"
          required
        />
      </ActionForm>
      <ActionForm v-else-if="room.ownTurn" :action :button="`Draft ${player.name}`" @submit="draft" />
      <ProblemList v-else :problems="action.problems" />
      <button class="button" @click="room.queue.toggle(player)">
        {{ room.queue.has(player) ? "Take him out of my queue" : "Add him to my queue" }}
      </button>
    </template>
  </PlayerSheet>
</template>
