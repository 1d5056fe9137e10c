<script setup lang="ts">
// Asks one of a plan's questions.
import { CircleCheck, CircleQuestionMark } from "@lucide/vue";
import { computed, ref, shallowRef, useId, useTemplateRef } from "vue";
import type { ImportOptionFragment, ImportQuestionFragment } from "#graphql";
import CardSearchSheet from "./CardSearchSheet.vue";
import ChoiceSelect from "./ChoiceSelect.vue";
import { useChoices } from "./choices";
import { withQuotes } from "./wording";

const MOST_RADIO_BUTTONS = 7;

const { question, isCompact } = defineProps<{ question: ImportQuestionFragment; isCompact?: boolean }>();
const choices = useChoices();
const id = useId();
const controls = useTemplateRef("controls");
const isSearching = ref(false);
const foundCard = shallowRef<ImportOptionFragment>();
// This is settled once, so that the control which has the focus is never swapped for another.
const hasRadioButtons = !isCompact && question.options.length <= MOST_RADIO_BUTTONS;

const answer = computed({
  get: () => choices.shownAnswer(question.key, question.answer),
  set: (value) => choices.choose([question.key], value),
});
const isRemembered = computed(() => question.isChosen && !choices.isTouched(question.key));

/** A card that was found by a search need not be among the candidates. */
const options = computed(() => {
  const value = answer.value;
  if (value === null || question.options.some((option) => option.value === value)) return question.options;
  const label = foundCard.value?.value === value ? foundCard.value.label : `The card ${value}`;
  return [...question.options, { value, label }];
});

function pickCard(card: ImportOptionFragment): void {
  foundCard.value = card;
  answer.value = card.value;
  isSearching.value = false;
}

function forget(): void {
  answer.value = null;
  // The button that had the focus goes with the remembered answer.
  controls.value?.querySelector<HTMLElement>("select, input")?.focus();
}
</script>

<template>
  <div role="group" :aria-labelledby="id" class="grid grid-cols-1 items-start gap-x-6 gap-y-2 py-3 md:grid-cols-5">
    <div class="flex gap-2 md:col-span-2">
      <CircleQuestionMark v-if="answer === null" class="mt-0.5 size-5 shrink-0 text-bad" />
      <CircleCheck v-else class="mt-0.5 size-5 shrink-0 text-good" />
      <div class="min-w-0">
        <p :id>{{ withQuotes(question.prompt) }}</p>
        <p class="note">{{ withQuotes(question.place) }} <span v-if="isRemembered" class="tag">Remembered</span></p>
      </div>
    </div>
    <div ref="controls" class="flex flex-wrap items-center gap-2 md:col-span-3">
      <div v-if="hasRadioButtons" class="grid w-full grid-cols-1 gap-2 sm:grid-cols-2">
        <label
          v-for="{ value, label } in options"
          :key="value"
          class="button cursor-pointer justify-start px-3 text-left text-sm wrap-anywhere has-checked:border-brand-ink has-checked:bg-subtle"
        >
          <input v-model="answer" type="radio" :name="id" :value class="size-4 shrink-0 accent-brand-ink" />
          {{ withQuotes(label) }}
        </label>
      </div>
      <ChoiceSelect
        v-else
        :choice-key="question.key"
        :answer="question.answer"
        :options
        :aria-labelledby="id"
        class="sm:max-w-sm"
      />
      <button v-if="question.kind === 'PLAYER'" type="button" class="link px-1 text-sm" @click="isSearching = true">
        Another card…
      </button>
      <button v-if="isRemembered" type="button" class="link px-1 text-sm" @click="forget">Forget this answer</button>
    </div>
    <CardSearchSheet v-if="isSearching" :prompt="question.prompt" @pick="pickCard" @close="isSearching = false" />
  </div>
</template>
