<script setup lang="ts">
// Says why something was refused, and scrolls that into view.
import { useTemplateRef } from "vue";
import type { Problem } from "@/api/action";
import { revealProblems } from "./reveal";

const { problems } = defineProps<{ problems: Problem[] }>();
revealProblems(useTemplateRef("list"), () => problems);
</script>

<template>
  <div
    v-if="problems.length"
    ref="list"
    role="alert"
    class="rounded-lg border border-bad bg-bad-wash px-3 py-2 text-sm text-bad"
  >
    <p v-for="(problem, index) in problems" :key="index">{{ problem.message }}</p>
  </div>
</template>
