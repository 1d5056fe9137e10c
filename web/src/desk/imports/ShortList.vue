<script setup lang="ts" generic="Item">
// Shows the start of a list that may be very long, and more on request.
import { computed, nextTick, ref, useTemplateRef } from "vue";
import { formatNumber } from "@/format";

const SHOWN_AT_FIRST = 20;
const SHOWN_BY_A_PRESS = 200;

defineOptions({ inheritAttrs: false });
const { items, keyOf = undefined } = defineProps<{ items: Item[]; keyOf?: (item: Item) => string }>();
const list = useTemplateRef("list");
const limit = ref(SHOWN_AT_FIRST);
const hiddenCount = computed(() => items.length - limit.value);

async function showMore(): Promise<void> {
  const firstNew = limit.value;
  limit.value += SHOWN_BY_A_PRESS;
  await nextTick();
  // The button has moved far down or gone, so the keyboard goes on from where it was.
  list.value?.querySelectorAll<HTMLElement>(":scope > li")[firstNew]?.focus({ preventScroll: true });
}
</script>

<template>
  <ul ref="list" v-bind="$attrs">
    <li v-for="(item, index) in items.slice(0, limit)" :key="keyOf?.(item) ?? index" tabindex="-1" class="min-w-0">
      <slot :item :index />
    </li>
  </ul>
  <button v-if="hiddenCount > 0" type="button" class="button self-start" @click="showMore">
    Show more ({{ formatNumber(hiddenCount) }} left)
  </button>
</template>
