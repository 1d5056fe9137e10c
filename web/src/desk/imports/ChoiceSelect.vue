<script setup lang="ts">
// Picks the answer for one table, column or question of a plan.
import { computed } from "vue";
import type { ImportOptionFragment } from "#graphql";
import { IGNORE, useChoices } from "./choices";
import { withQuotes } from "./wording";

/** `answer` is the one that the plan has for this key. */
const { choiceKey, answer } = defineProps<{
  choiceKey: string;
  answer: string | null | undefined;
  options: ImportOptionFragment[];
}>();
const choices = useChoices();
const shown = computed({
  get: () => choices.shownAnswer(choiceKey, answer),
  set: (value) => choices.choose([choiceKey], value),
});
</script>

<template>
  <select
    v-model="shown"
    class="input truncate"
    :class="{ 'text-muted': shown === IGNORE }"
    :aria-invalid="shown === null"
  >
    <option v-if="shown === null" :value="null" disabled>Choose…</option>
    <option v-for="{ value, label } in options" :key="value" :value>{{ withQuotes(label) }}</option>
  </select>
</template>
