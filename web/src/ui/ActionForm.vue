<script setup lang="ts">
// Wraps a form's fields with its submit button, and shows why it was refused.
import { computed, provide } from "vue";
import type { Action } from "@/api/action";
import { PROBLEMS } from "./fields";
import ProblemList from "./ProblemList.vue";

const { action } = defineProps<{ action: Action; button: string; isDangerous?: boolean }>();
defineEmits<{ submit: [] }>();
provide(
  PROBLEMS,
  computed(() => action.problems),
);
</script>

<template>
  <form class="flex flex-col gap-3" @submit.prevent="$emit('submit')">
    <slot />
    <ProblemList :problems="action.problems" />
    <button class="button" :class="isDangerous ? 'danger' : 'primary'" :aria-disabled="action.isBusy">
      {{ button }}
    </button>
  </form>
</template>
