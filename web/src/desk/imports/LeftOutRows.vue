<script setup lang="ts">
// Lists an import's bad rows, the rows that it passed over, and its notes.
import { computed } from "vue";
import { formatNumber } from "@/format";
import FoldedPart from "@/ui/FoldedPart.vue";
import type { Report } from "./importer";
import RowList from "./RowList.vue";
import ShortList from "./ShortList.vue";
import { withQuotes } from "./wording";

const { report } = defineProps<{ report: Report }>();

/** The notes repeat the rows that are passed over, for clients that know nothing of plans. */
const notes = computed(() =>
  report.notes.filter((note) => !report.plan.passedOver.some(({ message }) => note.endsWith(`: ${message}`))),
);
</script>

<template>
  <div v-if="report.problemCount || report.plan.passedOverCount || notes.length" class="rows">
    <FoldedPart v-if="report.problemCount" title="Bad rows" :detail="formatNumber(report.problemCount)" starts-open>
      <RowList label="Bad rows" :rows="report.problems" :total="report.problemCount" />
    </FoldedPart>
    <FoldedPart
      v-if="report.plan.passedOverCount"
      title="Passed over"
      :detail="formatNumber(report.plan.passedOverCount)"
    >
      <RowList label="Passed over" :rows="report.plan.passedOver" :total="report.plan.passedOverCount" />
    </FoldedPart>
    <FoldedPart v-if="notes.length" title="Worth a look" :detail="formatNumber(notes.length)" starts-open>
      <ShortList v-slot="{ item }" :items="notes" aria-label="Worth a look" class="space-y-2 pl-6 text-sm">
        <p>{{ withQuotes(item) }}</p>
      </ShortList>
    </FoldedPart>
  </div>
</template>
