<script setup lang="ts">
// Deletes a spectator's message, and lets a commissioner mute its author.
import { DeleteSpectatorMessageDocument, type SpectatorMessageFragment } from "#graphql";
import { useAction } from "@/api/action";
import { userId } from "@/api/tokens";
import MuteForm from "@/desk/people/MuteForm.vue";
import ActionForm from "@/ui/ActionForm.vue";
import ModalSheet from "@/ui/ModalSheet.vue";
import { useGameView } from "../view";

const { message } = defineProps<{ message: SpectatorMessageFragment; isModerator: boolean }>();
const emit = defineEmits<{ close: [] }>();
const view = useGameView();
const action = useAction();

async function remove(): Promise<void> {
  const input = { gameId: view.game.id, number: message.number };
  if (await action.run(DeleteSpectatorMessageDocument, { input })) emit("close");
}
</script>

<template>
  <ModalSheet :title="`Message by ${message.author.username}`" @close="emit('close')">
    <ActionForm :action button="Delete the message" is-dangerous @submit="remove">
      <p class="panel p-3">{{ message.text }}</p>
    </ActionForm>
    <MuteForm
      v-if="isModerator && message.author.id !== userId"
      :league-id="view.game.league.id"
      :username="message.author.username"
      class="border-t border-line pt-3"
      @muted="emit('close')"
    />
  </ModalSheet>
</template>
