<script setup lang="ts">
// Opens one help topic in a sheet.
import { CircleHelp } from "@lucide/vue";
import { defineAsyncComponent, ref } from "vue";

const HelpSheet = defineAsyncComponent(() => import("./HelpSheet.vue"));

defineOptions({ inheritAttrs: false });
defineProps<{ topic: string }>();
const isOpen = ref(false);
</script>

<template>
  <button type="button" class="link gap-1 text-sm" aria-haspopup="dialog" v-bind="$attrs" @click="isOpen = true">
    <CircleHelp class="size-4 shrink-0" /><span class="sr-only">Help: </span><slot />
  </button>
  <HelpSheet v-if="isOpen" :first="topic" @close="isOpen = false" />
</template>
