// Holds the answers that a person gives to a plan's sheets, tables, columns and questions.
import { type InjectionKey, computed, inject, provide, shallowRef } from "vue";
import type { ImportChoiceInput } from "#graphql";
import { keepDraft } from "@/drafts";

/** This answer leaves something out. */
export const IGNORE = "ignore";

export type Choices = ReturnType<typeof provideChoices>;
const CHOICES: InjectionKey<Choices> = Symbol("import choices");

function byKey(choices: ImportChoiceInput[]): Map<string, ImportChoiceInput["answer"]> {
  return new Map(choices.map(({ key, answer }) => [key, answer]));
}

/** Shares the answers with the components below. `planned` gives those that the plan on the screen was made with. */
export function provideChoices(draftName: string, planned: () => ImportChoiceInput[]) {
  const list = shallowRef<ImportChoiceInput[]>([]);
  keepDraft(draftName, { list });
  const answers = computed(() => byKey(list.value));
  const plannedAnswers = computed(() => byKey(planned()));

  /** An answer of null makes the server forget what it remembers for these keys. */
  function choose(keys: string[], answer: string | null): void {
    const others = list.value.filter(({ key }) => !keys.includes(key));
    list.value = [...others, ...keys.map((key) => ({ key, answer }))];
  }

  /** A choice shows at once. Then the next plan has the last word, since the server may not take it. */
  function shownAnswer(key: string, inPlan: string | null | undefined): string | null {
    const chosen = answers.value.get(key);
    const isPending = chosen !== plannedAnswers.value.get(key);
    return (isPending ? chosen : undefined) ?? inPlan ?? null;
  }

  const isTouched = (key: string): boolean => answers.value.has(key);
  const choices = { list, choose, shownAnswer, isTouched };
  provide(CHOICES, choices);
  return choices;
}

export function useChoices(): Choices {
  const choices = inject(CHOICES);
  if (!choices) throw new Error("a part of a plan was shown outside an import");
  return choices;
}
