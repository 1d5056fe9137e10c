<script setup lang="ts">
import { computed, ref } from "vue";
import { type FixtureFragment, RescheduleDocument, SetFixtureResultDocument } from "#graphql";
import { useAction } from "@/api/action";
import { moment } from "@/format";
import ModalSheet from "@/ui/ModalSheet.vue";
import ReasonButton from "@/ui/ReasonButton.vue";
import TextField from "@/ui/TextField.vue";
import GamePowers from "../games/GamePowers.vue";
import { resultForm, resultInput } from "../games/result";
import ResultFields from "../games/ResultFields.vue";

const { fixture } = defineProps<{ fixture: FixtureFragment }>();
const emit = defineEmits<{ changed: []; close: [] }>();
const [action, deadline, result] = [useAction(), ref(""), ref(resultForm(fixture))];
const names = { home: fixture.homeTeam.name, away: fixture.awayTeam.name };
const begun = computed(() =>
  fixture.game?.status === "ACTIVE" || fixture.game?.status === "COMPLETED" ? fixture.game : undefined,
);

const setResult = (reason: string) =>
  action.run(SetFixtureResultDocument, { input: { fixtureId: fixture.id, ...resultInput(result.value), reason } });
const reschedule = (reason: string) =>
  action.run(RescheduleDocument, {
    input: { fixtureId: fixture.id, deadline: new Date(deadline.value).toISOString(), reason },
  });

function finish(): void {
  emit("changed");
  emit("close");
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
      @done="finish"
    >
      <TextField
        v-model="deadline"
        label="New deadline"
        name="deadline"
        type="datetime-local"
        max="9999-12-31T23:59"
        required
        :hint="`In your own time zone.${fixture.deadline ? ` It is now ${moment(fixture.deadline)}.` : ''}`"
      />
    </ReasonButton>
    <GamePowers v-if="begun" :game-id="begun.id" :game="begun" :names :standing="fixture" @changed="finish" />
    <ReasonButton v-else label="Set the result" done="The result is set." :action :run="setResult" @done="finish">
      <p class="note">For a forfeit, or a game that was played elsewhere.</p>
      <ResultFields v-model="result" :names />
    </ReasonButton>
  </ModalSheet>
</template>
