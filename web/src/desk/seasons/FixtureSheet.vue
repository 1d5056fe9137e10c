<script setup lang="ts">
// Lets a commissioner move a scheduled game's deadline or set its result.
import { computed, ref, watch } from "vue";
import { type FixtureFragment, RescheduleDocument, SetFixtureResultDocument } from "#graphql";
import { useAction } from "@/api/action";
import { formatDayAndTime } from "@/format";
import CheckField from "@/ui/CheckField.vue";
import ModalSheet from "@/ui/ModalSheet.vue";
import ReasonButton from "@/ui/ReasonButton.vue";
import TextField from "@/ui/TextField.vue";
import GameControls from "../games/GameControls.vue";
import { resultForm, resultInput } from "../games/result";
import ResultFields from "../games/ResultFields.vue";

const { fixture } = defineProps<{ fixture: FixtureFragment }>();
const emit = defineEmits<{ close: [] }>();
const action = useAction();
const deadline = ref("");
const result = ref(resultForm(fixture));
const names = { home: fixture.homeTeam.name, away: fixture.awayTeam.name };
const startedGame = computed(() =>
  fixture.game?.status === "ACTIVE" || fixture.game?.status === "COMPLETED" ? fixture.game : undefined,
);

const isForfeit = ref(fixture.isForfeit);
/** The server's clock says what is past, so the question is asked once it has refused. */
const isPast = ref(false);
const allowPast = ref(false);
watch(deadline, () => {
  isPast.value = false;
  allowPast.value = false;
});

function setResult(reason: string): Promise<unknown> {
  const input = { fixtureId: fixture.id, ...resultInput(result.value), isForfeit: isForfeit.value, reason };
  return action.run(SetFixtureResultDocument, { input });
}

async function reschedule(reason: string): Promise<void> {
  const time = new Date(deadline.value).toISOString();
  const input = { fixtureId: fixture.id, deadline: time, allowPast: allowPast.value, reason };
  await action.run(RescheduleDocument, { input });
  isPast.value ||= action.problems.some(({ code }) => code === "DEADLINE_IN_PAST");
}
</script>

<template>
  <ModalSheet :title="`${names.away} at ${names.home}`" @close="emit('close')">
    <ReasonButton
      v-if="!fixture.winner"
      label="Move the deadline"
      done="The deadline is moved."
      :action
      :run="reschedule"
      @done="emit('close')"
    >
      <TextField
        v-model="deadline"
        label="New deadline"
        name="deadline"
        type="datetime-local"
        max="9999-12-31T23:59"
        required
        :hint="`In your own time zone.${fixture.deadline ? ` The deadline is ${formatDayAndTime(fixture.deadline)}.` : ''}`"
      />
      <CheckField v-if="isPast" v-model="allowPast">Yes, have this game played now</CheckField>
    </ReasonButton>
    <GameControls
      v-if="startedGame"
      :game-id="startedGame.id"
      :game="startedGame"
      :names
      :official-result="fixture"
      @done="emit('close')"
    />
    <ReasonButton
      v-else
      label="Set the result"
      done="The result is set."
      :action
      :run="setResult"
      @done="emit('close')"
    >
      <p class="note">For a forfeit, or a game that was played elsewhere.</p>
      <ResultFields v-model="result" :names />
      <CheckField v-model="isForfeit">The losing team forfeits</CheckField>
    </ReasonButton>
  </ModalSheet>
</template>
