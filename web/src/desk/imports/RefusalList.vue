<script setup lang="ts">
// Says why a plan was refused. Unlike `ProblemList`, it never scrolls the page, since a person may be typing.
import { withQuotes } from "./wording";

defineProps<{ messages: string[] }>();
</script>

<template>
  <div
    v-if="messages.length"
    role="alert"
    tabindex="0"
    class="max-h-[30dvh] overflow-y-auto rounded-lg border border-bad bg-bad-wash px-3 py-2 text-sm text-bad"
  >
    <p v-for="(message, index) in messages" :key="index">{{ withQuotes(message) }}</p>
  </div>
</template>
