<script setup lang="ts" generic="Item extends { id: string }">
// Shows a list whose order the user sets. Its slot draws each item.
import { ArrowUp, X } from "@lucide/vue";
import { movedUp } from "@/lists";

const { items } = defineProps<{
  label: string;
  items: Item[];
  nameOf: (item: Item) => string;
  canRemove?: boolean;
}>();
const emit = defineEmits<{ change: [Item[]] }>();

function remove(removed: Item): void {
  emit(
    "change",
    items.filter(({ id }) => id !== removed.id),
  );
}
</script>

<template>
  <ol :aria-label="label" class="rows">
    <li v-for="(item, index) in items" :key="item.id" class="row gap-1 py-1 pr-1">
      <b class="w-5 shrink-0 text-sm tabular-nums">{{ index + 1 }}</b>
      <slot :item />
      <button
        type="button"
        class="button plain"
        :aria-disabled="!index"
        :aria-label="`Move ${nameOf(item)} up`"
        @click="index && emit('change', movedUp(items, index))"
      >
        <ArrowUp class="size-5" />
      </button>
      <button
        v-if="canRemove"
        type="button"
        class="button plain"
        :aria-label="`Remove ${nameOf(item)}`"
        @click="remove(item)"
      >
        <X class="size-5" />
      </button>
    </li>
  </ol>
</template>
