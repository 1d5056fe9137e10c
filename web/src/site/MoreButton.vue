<script setup lang="ts">
// Asks for the next page of a list, and says so if that fails.
import { errorMessage } from "@/api/errors";
import type { GrowingList } from "./growing-list";

defineProps<{ of: GrowingList<unknown>; label: string }>();
</script>

<template>
  <p v-if="of.error" role="alert" class="text-sm text-bad">{{ errorMessage(of.error) }}</p>
  <button
    v-if="of.hasMore"
    type="button"
    class="button border-line text-sm"
    :aria-disabled="of.isBusy"
    @click="of.more()"
  >
    {{ label }}
  </button>
</template>
