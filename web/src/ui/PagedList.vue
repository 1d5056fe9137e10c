<script setup lang="ts" generic="Item">
import type { Pages } from "@/api/queries";
import LoadState from "./LoadState.vue";

const { layout = "rows" } = defineProps<{
  of: Pages<Item & { id: string }>;
  empty: string;
  layout?: "rows" | "card-grid";
}>();
</script>

<template>
  <LoadState :of :empty="!of.items.length && empty">
    <template #empty><slot name="empty" /></template>
    <ul :class="layout">
      <li v-for="item in of.items" :key="item.id" class="min-w-0"><slot :item /></li>
    </ul>
    <button
      v-if="of.hasMore"
      type="button"
      class="button self-center"
      :aria-disabled="of.isBusy"
      @click="of.isBusy || of.more()"
    >
      Show more ({{ of.total - of.items.length }} left)
    </button>
  </LoadState>
</template>
