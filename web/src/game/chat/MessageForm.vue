<script setup lang="ts">
// Sends a message to a chat, and says why it was refused.
import { Send } from "@lucide/vue";
import { computed, ref } from "vue";
import { SayDocument, SayToSpectatorsDocument } from "#graphql";
import { type Problem, useAction } from "@/api/action";
import { keepDraft } from "@/drafts";
import ProblemList from "@/ui/ProblemList.vue";

const AUDIENCES = {
  managers: { mutation: SayDocument, longest: 500 },
  spectators: { mutation: SayToSpectatorsDocument, longest: 300 },
};

const { gameId, audience } = defineProps<{ gameId: string; audience: keyof typeof AUDIENCES }>();
const text = ref("");
const action = useAction();
const problems = computed(() => action.problems.map(inPlainWords));
keepDraft(`chat with ${audience} ${gameId}`, { text });

function inPlainWords(problem: Problem): Problem {
  if (problem.code === "MUTED") return { message: `${problem.message} You can still read the chat.` };
  if (problem.faultCode !== "RATE_LIMITED") return problem;
  return { message: "You are sending messages too quickly. Wait a few seconds, and send this one again." };
}

async function say(): Promise<void> {
  const input = action.withIdempotencyKey({ gameId, text: text.value });
  if (await action.run(AUDIENCES[audience].mutation, { input })) text.value = "";
}
</script>

<template>
  <ProblemList :problems />
  <form class="flex gap-2" @submit.prevent="say">
    <input
      v-model="text"
      aria-label="Message"
      :placeholder="audience === 'spectators' ? 'Say something to everyone' : 'Say something'"
      required
      :maxlength="AUDIENCES[audience].longest"
      autocomplete="off"
      class="input"
    />
    <button class="button primary" aria-label="Send"><Send class="size-5" /></button>
  </form>
</template>
