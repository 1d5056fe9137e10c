<script setup lang="ts">
// Lets a commissioner pause, resume, abandon or correct a game.
import { ref } from "vue";
import {
  AbandonGameDocument,
  CorrectResultDocument,
  type GameStatus,
  PauseGameDocument,
  ResumeGameDocument,
} from "#graphql";
import { useAction } from "@/api/action";
import ReasonButton from "@/ui/ReasonButton.vue";
import { type OfficialResult, resultForm, resultInput } from "./result";
import ResultFields from "./ResultFields.vue";

/** A private game gives no `game`. Every button is then offered, and the server refuses what does not fit. */
const {
  gameId,
  game = undefined,
  officialResult = undefined,
} = defineProps<{
  gameId: string;
  game?: { status: GameStatus; isPaused: boolean };
  names?: { home: string; away: string };
  officialResult?: OfficialResult | null;
}>();
const emit = defineEmits<{ done: [] }>();
const action = useAction();
const result = ref(resultForm(officialResult));
const mayBe = (...statuses: GameStatus[]): boolean => !game || statuses.includes(game.status);

const pause = (reason: string) => action.run(PauseGameDocument, { input: { gameId, reason } });
const resume = (reason: string) => action.run(ResumeGameDocument, { input: { gameId, reason } });
const abandon = (reason: string) => action.run(AbandonGameDocument, { input: { gameId, reason } });
const correct = (reason: string) =>
  action.run(CorrectResultDocument, { input: { gameId, ...resultInput(result.value), reason } });
</script>

<template>
  <div class="grid grid-cols-[repeat(auto-fit,minmax(9rem,1fr))] gap-2">
    <ReasonButton
      v-if="mayBe('ACTIVE') && !game?.isPaused"
      label="Pause"
      done="The game is paused."
      :action
      :run="pause"
      @done="emit('done')"
    >
      <p>Nobody can act, and no clock runs.</p>
    </ReasonButton>
    <ReasonButton
      v-if="mayBe('ACTIVE') && game?.isPaused !== false"
      label="Resume"
      done="The game goes on."
      :action
      :run="resume"
      @done="emit('done')"
    >
      <p>The team whose turn it is gets its full time for the decision again.</p>
    </ReasonButton>
    <ReasonButton
      v-if="mayBe('COMPLETED')"
      label="Correct the result"
      done="The result is corrected."
      :action
      :run="correct"
      @done="emit('done')"
    >
      <p class="note">Standings change with it. Plays, rewards and ratings stay as they were.</p>
      <ResultFields v-model="result" :names />
    </ReasonButton>
    <ReasonButton
      v-if="mayBe('PENDING', 'ACTIVE')"
      label="Abandon"
      done="The game is abandoned."
      :action
      :run="abandon"
      is-dangerous
      @done="emit('done')"
    >
      <p>It ends with no winner and no rewards. A scheduled game gets a new lobby, and is played from the start.</p>
    </ReasonButton>
  </div>
</template>
