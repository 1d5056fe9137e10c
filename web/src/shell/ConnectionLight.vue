<script setup lang="ts">
// Shows whether the socket is connected.
import { refDebounced, useOnline } from "@vueuse/core";
import { computed } from "vue";
import { isConnected } from "@/api/socket";

/** Renewing a token drops the socket for less than this. */
const BLINK_MS = 1000;

const isOnline = useOnline();
const wasConnected = refDebounced(isConnected, BLINK_MS);
const isUp = computed(() => isOnline.value && (isConnected.value || wasConnected.value));
</script>

<template>
  <p role="status" aria-label="Connection" class="flex shrink-0 items-center gap-1.5 text-xs font-semibold">
    <template v-if="isUp">
      <span class="size-2.5 rounded-full bg-live" title="Connected" /><span class="sr-only">Connected</span>
    </template>
    <span v-else class="rounded-full bg-surface px-2 py-0.5 text-bad">{{ isOnline ? "Connecting…" : "Offline" }}</span>
  </p>
</template>
