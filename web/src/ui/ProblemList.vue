<script setup lang="ts">
import type { Problem } from "@/api/action";

defineProps<{ problems: Problem[] }>();
</script>

<template>
  <div v-if="problems.length" role="alert" class="rounded-lg border border-bad bg-red-50 px-3 py-2 text-sm text-bad">
    <p v-for="(problem, index) in problems" :key="index">{{ problem.message }}</p>
  </div>
</template>
