<script setup lang="ts">
// Lists games under a heading.
import type { SummaryFragment } from "#graphql";
import type { Pages } from "@/api/queries";
import PagedList from "@/ui/PagedList.vue";
import GameRow from "./GameRow.vue";

/** Without `empty`, a list with nothing in it is left out. */
defineProps<{ of: Pages<SummaryFragment>; title?: string; empty?: string }>();
</script>

<template>
  <section v-if="empty || of.items.length || of.error" class="flex flex-col gap-2">
    <h2 v-if="title" class="heading">{{ title }}</h2>
    <PagedList v-slot="{ item }" :of :empty="empty ?? ''"><GameRow :game="item" /></PagedList>
  </section>
</template>
