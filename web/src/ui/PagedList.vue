<script setup lang="ts" generic="Item">
// Shows the loaded pages of a list, and a button for the next. Its slot draws each item.
import type { Pages } from "@/api/queries";
import LoadState from "./LoadState.vue";

const { of, layout = "rows" } = defineProps<{
  of: Pages<Item & { id: string }>;
  empty: string;
  layout?: "rows" | "card-grid";
}>();

function showMore(): void {
  if (!of.isBusy) of.more();
}
</script>

<template>
  <LoadState :of :empty="!of.items.length && empty">
    <template #empty><slot name="empty" /></template>
    <ul :class="layout">
      <li v-for="item in of.items" :key="item.id" class="min-w-0"><slot :item /></li>
    </ul>
    <button v-if="of.hasMore" type="button" class="button self-center" :aria-disabled="of.isBusy" @click="showMore">
      Show more ({{ of.total - of.items.length }} left)
    </button>
  </LoadState>
</template>
