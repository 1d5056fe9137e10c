<script setup lang="ts">
import { computed } from "vue";
import type { TutorialTrigger } from "#graphql";
import HelpLink from "./HelpLink.vue";
import { useTutorial } from "./store";

/** `triggers` are those that hold where it stands. */
const { triggers } = defineProps<{ triggers: TutorialTrigger[] }>();
const tutorial = useTutorial();
const step = computed(() => tutorial.stepFor(triggers));
</script>

<template>
  <aside v-if="step" aria-label="Tutorial" class="rounded-xl border-2 border-accent bg-white px-3 pt-2 text-sm">
    <p aria-live="polite">
      <b>{{ step.title }}.</b> {{ step.text }}
    </p>
    <div class="flex flex-wrap items-center gap-x-4">
      <button v-if="step.completion === 'READ'" class="link" @click="tutorial.complete(step)">Got it</button>
      <HelpLink v-if="step.topic" :topic="step.topic.key">{{ step.topic.title }}</HelpLink>
      <button class="link ml-auto font-normal text-muted" @click="tutorial.set('SKIP')">Skip the tutorial</button>
    </div>
  </aside>
</template>
