<script setup lang="ts">
// Shows the first unfinished step of the tutorial whose trigger holds, if there is one.
import { computed } from "vue";
import type { TutorialTrigger } from "#graphql";
import HelpLink from "./HelpLink.vue";
import { useTutorial } from "./store";

const { triggers } = defineProps<{
  /** These are the triggers that hold where the note stands. */
  triggers: TutorialTrigger[];
  /** A brief note has its buttons beside its text, to save height. */
  isBrief?: boolean;
}>();
const tutorial = useTutorial();
const step = computed(() => tutorial.stepFor(triggers));
</script>

<template>
  <aside
    v-if="step && isBrief"
    aria-label="Tutorial"
    class="flex items-center rounded-lg border-2 border-accent bg-surface pl-2 text-sm leading-4.5 short:text-xs short:leading-3.5"
  >
    <p aria-live="polite" class="flex-1 py-0.5">
      <b>{{ step.title }}.</b> {{ step.text }}
    </p>
    <HelpLink v-if="step.topic" :topic="step.topic.key" class="justify-center"
      ><span class="sr-only">{{ step.topic.title }}</span></HelpLink
    >
    <button v-if="step.completion === 'READ'" class="link w-12 justify-center" @click="tutorial.complete(step)">
      Got it
    </button>
    <button v-else class="link w-13 font-normal text-muted" @click="tutorial.set('SKIP')">Skip tutorial</button>
  </aside>
  <aside v-else-if="step" aria-label="Tutorial" class="rounded-xl border-2 border-accent bg-surface px-3 pt-2 text-sm">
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
