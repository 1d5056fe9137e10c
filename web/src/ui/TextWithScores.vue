<script setup lang="ts">
// Shows a text and keeps each score in it on one line. A browser would break "10–9" after its dash.
const SCORE = /(\b\d{1,3}–\d{1,3}\b)/;

const { text = "" } = defineProps<{ text?: string }>();
</script>

<template>
  <span v-for="(part, index) in text.split(SCORE)" :key="index" :class="{ 'whitespace-nowrap': SCORE.test(part) }">{{
    part
  }}</span>
</template>
