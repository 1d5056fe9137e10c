<script setup lang="ts">
// Challenges a team, or posts a game for anyone to accept.
import { ref, shallowRef } from "vue";
import type { GameMode, TimeControlInput } from "#graphql";
import { useTeam } from "@/account/viewer";
import { useDeckChoice } from "@/decks/choice";
import DeckField from "@/decks/DeckField.vue";
import TeamPicker, { type NamedTeam } from "@/teams/TeamPicker.vue";
import ActionForm from "@/ui/ActionForm.vue";
import CheckField from "@/ui/CheckField.vue";
import type { Choice } from "@/ui/fields";
import ModalSheet from "@/ui/ModalSheet.vue";
import RadioRow from "@/ui/RadioRow.vue";
import SelectField from "@/ui/SelectField.vue";
import { useCreateGame } from "./create";
import { PACES } from "./names";

const CLOCKS: Choice<TimeControlInput | undefined>[] = [
  { value: undefined, label: "The league's usual clock" },
  { value: { decisionSeconds: 30, bankSeconds: 300 }, label: "30 seconds a decision, 5 spare minutes" },
  { value: { decisionSeconds: 120, bankSeconds: 600 }, label: "2 minutes a decision, 10 spare minutes" },
];

const { against = undefined } = defineProps<{ against?: NamedTeam }>();
defineEmits<{ close: [] }>();
const choice = useDeckChoice(useTeam().id);
const { action, create } = useCreateGame();
const opponent = shallowRef(against);
const clock = shallowRef<TimeControlInput>();
const isPicking = ref(false);
const mode = ref<GameMode>("LIVE");
const isRanked = ref(false);
const isPrivate = ref(false);

function pick(team: NamedTeam | undefined): void {
  opponent.value = team;
  isPicking.value = false;
}

async function submit(): Promise<void> {
  if (!choice.deckId) return;
  await create({
    deckId: choice.deckId,
    opponentTeamId: opponent.value?.id,
    mode: mode.value,
    clock: mode.value === "LIVE" ? clock.value : undefined,
    isRanked: isRanked.value,
    visibility: isPrivate.value ? "PRIVATE" : "PUBLIC",
  });
}
</script>

<template>
  <ModalSheet title="New game" @close="$emit('close')">
    <ActionForm :action :button="opponent ? 'Send the challenge' : 'Post the game'" @submit="submit">
      <div class="panel flex items-center gap-3 py-2">
        <p class="min-w-0 flex-1">
          <span class="note block">Opponent</span><b>{{ opponent?.name ?? "Whoever accepts first" }}</b>
        </p>
        <button type="button" class="button shrink-0" @click="isPicking = true">Pick a team</button>
      </div>
      <DeckField :choice />
      <RadioRow v-model="mode" label="Pace" :options="PACES" />
      <SelectField v-if="mode === 'LIVE'" v-model="clock" label="Clock" :options="CLOCKS" />
      <div>
        <CheckField v-model="isRanked">Ranked</CheckField>
        <CheckField v-model="isPrivate">Private: only for those with the link</CheckField>
      </div>
    </ActionForm>
    <ModalSheet v-if="isPicking" title="Opponent" @close="isPicking = false">
      <button class="button" @click="pick(undefined)">Whoever accepts first</button>
      <TeamPicker @pick="pick" />
    </ModalSheet>
  </ModalSheet>
</template>
