<script setup lang="ts">
// Shows a help topic's text. Each line is a paragraph, and one that begins "Term: " explains that term.
import { computed } from "vue";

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
