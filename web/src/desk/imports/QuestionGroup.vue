<script setup lang="ts">
// Lists a plan's questions of one kind, with buttons that answer them all.
import { computed } from "vue";
import type { ImportQuestionFragment, ImportQuestionKind } from "#graphql";
import { enumLabel } from "@/format";
import { IGNORE, useChoices } from "./choices";
import QuestionField from "./QuestionField.vue";
import ShortList from "./ShortList.vue";

const TITLES: Record<ImportQuestionKind, string> = {
  TABLE: "Tables",
  COLUMN: "Columns",
  TEAM: "Teams",
  MANAGER: "GMs",
  PLAYER: "Players",
  MOVE: "Players who changed teams",
};

/** These answers mean the same for every question that offers them. */
const COMMON_ANSWERS = [
  { value: "new", forAll: "Make all new teams", forTheRest: "Make the rest new teams" },
  { value: "move", forAll: "Move all", forTheRest: "Move the rest" },
  { value: "copy", forAll: "Copy all", forTheRest: "Copy the rest" },
  { value: IGNORE, forAll: "Leave all out", forTheRest: "Leave the rest out" },
];

const { kind, questions } = defineProps<{
  kind: ImportQuestionKind;
  questions: ImportQuestionFragment[];
  isSettled?: boolean;
}>();
const choices = useChoices();
const title = computed(() => TITLES[kind] ?? enumLabel(kind));

/** While some questions are open, a button leaves alone those that have been answered one by one. */
const answersForAll = computed(() =>
  COMMON_ANSWERS.flatMap(({ value, forAll, forTheRest }) => {
    const offering = questions.filter(({ options }) => options.some((option) => option.value === value));
    if (offering.length < 2) return [];
    const open = offering.filter(({ key, answer }) => choices.shownAnswer(key, answer) === null);
    const affected = open.length ? open : offering;
    const label = affected.length < offering.length ? forTheRest : forAll;
    return { value, label, keys: affected.map(({ key }) => key) };
  }),
);
</script>

<template>
  <div role="group" :aria-label="title" class="flex flex-col">
    <div class="flex flex-wrap items-center gap-2 border-b border-line pb-2">
      <h4 class="mr-auto font-bold">{{ title }}</h4>
      <!-- One press must not undo all that has been matched or remembered. -->
      <div v-if="!isSettled" class="flex flex-wrap gap-2">
        <button
          v-for="{ value, label, keys } in answersForAll"
          :key="value"
          type="button"
          class="button px-3 text-sm"
          @click="choices.choose(keys, value)"
        >
          {{ label }}
        </button>
      </div>
    </div>
    <ShortList v-slot="{ item }" :items="questions" :key-of="({ key }) => key" class="divide-y divide-line">
      <QuestionField :question="item" :is-compact="isSettled" />
    </ShortList>
  </div>
</template>
