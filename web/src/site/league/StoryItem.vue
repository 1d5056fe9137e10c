<script setup lang="ts">
// Shows one item of news. A long post is cut short until the reader asks for the rest.
import { Megaphone, Pin } from "@lucide/vue";
import { computed, ref } from "vue";
import { RouterLink } from "vue-router";
import type { StoryFragment } from "#graphql";
import { timeAgo } from "@/format";
import TextWithScores from "@/ui/TextWithScores.vue";
import SmallBadge from "../SmallBadge.vue";
import { storyLabel, storyPath } from "./stories";

const LONG_LETTERS = 280;
const LONG_LINES = 5;

const { story } = defineProps<{ story: StoryFragment; isLead?: boolean }>();
const path = computed(() => storyPath(story));
const isOpen = ref(false);
const isLong = computed(
  () => !path.value && (story.text.length > LONG_LETTERS || story.text.split("\n").length > LONG_LINES),
);
const byline = computed(() =>
  [storyLabel(story), story.author?.displayName, timeAgo(story.createdAt)].filter(Boolean).join(" · "),
);
</script>

<template>
  <component
    :is="path ? RouterLink : 'article'"
    :to="path"
    class="group flex flex-col gap-1 -outline-offset-2"
    :class="isLead ? 'bg-brand p-4 text-white' : 'px-3 py-2.5'"
  >
    <p class="flex items-center gap-2 text-xs font-semibold" :class="isLead ? 'text-white/85' : 'text-muted'">
      <SmallBadge v-if="story.team" :team="story.team" />
      <component :is="story.isPinned ? Pin : Megaphone" v-else class="size-4 shrink-0" />
      {{ byline }}
    </p>
    <h3
      :class="[
        isLead ? 'font-display text-3xl leading-none font-semibold' : 'leading-tight font-bold',
        { 'group-hover:underline': path },
      ]"
    >
      <TextWithScores :text="story.headline" />
    </h3>
    <p
      v-if="story.text"
      class="text-sm whitespace-pre-line"
      :class="{ 'text-muted': !isLead, 'max-md:hidden': path && !isLead, 'line-clamp-3': path || (isLong && !isOpen) }"
    >
      <TextWithScores :text="story.text" />
    </p>
    <button
      v-if="isLong"
      type="button"
      :aria-expanded="isOpen"
      class="link -my-2 self-start text-sm text-inherit"
      @click="isOpen = !isOpen"
    >
      {{ isOpen ? "Show less" : "Read the rest" }}
    </button>
  </component>
</template>
