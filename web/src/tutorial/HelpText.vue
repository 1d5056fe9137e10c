<script setup lang="ts">
import { computed } from "vue";

/** Each line of a topic is a paragraph, and one that begins "Term: " explains that term. */
const { text } = defineProps<{ text: string }>();
const TERM = /^[^:.]{1,24}:(?= )/;

const paragraphs = computed(() =>
  text.split("\n").map((line) => ({ term: TERM.exec(line)?.[0], rest: line.replace(TERM, "") })),
);
</script>

<template>
  <div class="flex flex-col gap-2">
    <p v-for="({ term, rest }, index) in paragraphs" :key="index">
      <b v-if="term">{{ term }}</b>{{ rest }}
    </p>
  </div>
</template>
