<script setup lang="ts">
// Shows the operator's notice, until the user dismisses it or it is replaced by another.
import { Megaphone, X } from "@lucide/vue";
import { useStorage } from "@vueuse/core";

defineProps<{ text: string }>();
const dismissedText = useStorage("dugout.notice", "", sessionStorage);
</script>

<template>
  <div
    v-if="text !== dismissedText"
    role="status"
    aria-label="Notice"
    class="flex items-center gap-2 rounded-xl border border-line bg-warn-wash pl-3 text-sm"
  >
    <Megaphone class="size-4 shrink-0" />
    <p class="flex-1 py-1">{{ text }}</p>
    <button class="button plain" aria-label="Dismiss the notice" @click="dismissedText = text">
      <X class="size-4" />
    </button>
  </div>
</template>
