<script setup lang="ts">
// Lists items of news.
import type { StoryFragment } from "#graphql";
import StoryItem from "./StoryItem.vue";

/** With `hasLead`, the first is set large, as on a front page. */
defineProps<{ stories: StoryFragment[]; hasLead?: boolean }>();
</script>

<template>
  <ul class="rows overflow-hidden">
    <li v-for="(story, index) in stories" :key="story.id"><StoryItem :story :is-lead="hasLead && !index" /></li>
  </ul>
</template>
