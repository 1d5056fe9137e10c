<script setup lang="ts">
import type { SheetProblemFragment } from "#graphql";
import { number } from "@/format";
import ShortList from "./ShortList.vue";
import { placeOf, withQuotes } from "./wording";

/** `total` may be more than the server lists. */
defineProps<{ label: string; rows: SheetProblemFragment[]; total: number }>();
</script>

<template>
  <ShortList v-slot="{ item }" :items="rows" :aria-label="label" class="space-y-2 pl-6 text-sm">
    <p>
      <b class="block font-semibold">{{ withQuotes(placeOf(item)) }}</b> {{ withQuotes(item.message) }}
    </p>
  </ShortList>
  <p v-if="total > rows.length" class="note">Only the first {{ number(rows.length) }} are listed.</p>
</template>
