<script setup lang="ts">
// Folds a part of a page. What is inside is rendered only while it is open, since it may be thousands of lines.
import { ChevronRight } from "@lucide/vue";
import { ref, watch } from "vue";

const { startsOpen, hasProblem } = defineProps<{
  title: string;
  detail?: string;
  startsOpen?: boolean;
  /** The part opens when something in it is refused. */
  hasProblem?: boolean;
}>();
const isOpen = ref(startsOpen || hasProblem);
watch(
  () => hasProblem,
  () => (isOpen.value ||= hasProblem),
);
</script>

<template>
  <details :open="isOpen" class="min-w-0">
    <summary
      class="flex min-h-11 list-none items-center gap-2 rounded-xl px-3 py-1.5"
      @click.prevent="isOpen = !isOpen"
    >
      <ChevronRight class="size-4 shrink-0 text-muted" :class="{ 'rotate-90': isOpen }" />
      <span class="flex min-w-0 flex-wrap items-baseline gap-x-3 wrap-anywhere">
        <b class="font-semibold">{{ title }}</b> <span v-if="detail" class="note">{{ detail }}</span>
      </span>
    </summary>
    <div v-if="isOpen" class="flex flex-col gap-3 px-3 pb-3"><slot /></div>
  </details>
</template>
