<script setup lang="ts">
import { withQuotes } from "./wording";

/** Unlike `ProblemList`, it never scrolls the page: a plan can be refused while a person is typing elsewhere. */
defineProps<{ messages: string[] }>();
</script>

<template>
  <div
    v-if="messages.length"
    role="alert"
    tabindex="0"
    class="max-h-[30dvh] overflow-y-auto rounded-lg border border-bad bg-red-50 px-3 py-2 text-sm text-bad"
  >
    <p v-for="(message, index) in messages" :key="index">{{ withQuotes(message) }}</p>
  </div>
</template>
