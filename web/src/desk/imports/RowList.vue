<script setup lang="ts">
// Lists rows of a sheet, each with what is to be said of it.
import type { SheetProblemFragment } from "#graphql";
import { formatNumber } from "@/format";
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
  <p v-if="total > rows.length" class="note">Only the first {{ formatNumber(rows.length) }} are listed.</p>
</template>
