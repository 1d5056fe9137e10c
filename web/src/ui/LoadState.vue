<script setup lang="ts">
// Shows that a query is loading, has failed or is empty, and otherwise its slot.
import { TriangleAlert } from "@lucide/vue";
import { errorMessage } from "@/api/errors";
import type { Load } from "@/api/queries";
import EmptyState from "./EmptyState.vue";

/** `empty` is what to say, if there is nothing to show. */
defineProps<{ of: Load; empty?: string | false }>();
</script>

<template>
  <div v-if="of.error" role="alert" class="panel flex items-center gap-3 border-bad">
    <TriangleAlert class="size-5 shrink-0 text-bad" />
    <p class="flex-1 text-sm">{{ errorMessage(of.error) }}</p>
    <button type="button" class="button shrink-0" @click="of.reload()">Try again</button>
  </div>
  <div v-else-if="!of.isLoaded" role="status" aria-busy="true" class="flex animate-pulse flex-col gap-2">
    <span class="sr-only">Loading…</span>
    <span v-for="line in 2" :key="line" class="h-14 rounded-xl bg-line/70" />
  </div>
  <template v-if="of.isLoaded">
    <slot v-if="!empty" />
    <EmptyState v-else-if="!of.error" :text="empty"><slot name="empty" /></EmptyState>
  </template>
</template>
