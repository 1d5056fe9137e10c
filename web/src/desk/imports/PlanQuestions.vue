<script setup lang="ts">
// Lists a plan's questions, with those that are already answered folded away.
import { computed, reactive, watch } from "vue";
import type { ImportQuestionFragment } from "#graphql";
import { countOf } from "@/format";
import { groupBy } from "@/lists";
import { useChoices } from "./choices";
import FoldedPart from "@/ui/FoldedPart.vue";
import PlanSection from "./PlanSection.vue";
import QuestionGroup from "./QuestionGroup.vue";

const { questions } = defineProps<{ questions: ImportQuestionFragment[] }>();
const choices = useChoices();

// The server lists open questions first. Here each keeps its place, so that none moves away as it is answered.
const positions = reactive(new Map<string, number>());
const askedKeys = reactive(new Set<string>());

function place({ key, answer }: ImportQuestionFragment): void {
  const isNew = !positions.has(key);
  if (isNew) positions.set(key, positions.size);
  // A question whose remembered answer has just been forgotten stays where it is.
  if (answer === null && (isNew || !choices.isTouched(key))) askedKeys.add(key);
}

watch(
  () => questions,
  () => questions.forEach(place),
  { immediate: true },
);

const positionOf = ({ key }: ImportQuestionFragment): number => positions.get(key) ?? 0;
const ordered = computed(() => questions.toSorted((one, other) => positionOf(one) - positionOf(other)));
const asked = computed(() => ordered.value.filter(({ key }) => askedKeys.has(key)));
const settled = computed(() => ordered.value.filter(({ key }) => !askedKeys.has(key)));
const byKind = (some: ImportQuestionFragment[]) => groupBy(some, ({ kind }) => kind);

const settledDetail = computed(() => {
  const openCount = settled.value.filter(({ answer }) => answer === null).length;
  const total = countOf(settled.value.length, "answer");
  return openCount ? `${countOf(openCount, "question")} to answer again` : `${total} that you can change`;
});
</script>

<template>
  <PlanSection
    title="Questions"
    :about="
      asked.length
        ? 'Your answers are remembered for the next import.'
        : 'There is nothing new that you need to answer.'
    "
  >
    <QuestionGroup v-for="[kind, group] in byKind(asked)" :key="kind" :kind :questions="group" />
    <FoldedPart v-if="settled.length" title="Assumed or remembered" :detail="settledDetail" class="rows divide-y-0">
      <QuestionGroup v-for="[kind, group] in byKind(settled)" :key="kind" :kind :questions="group" is-settled />
    </FoldedPart>
  </PlanSection>
</template>
