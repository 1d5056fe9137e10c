<script setup lang="ts">
// Says what an import has stored.
import { CircleCheck } from "@lucide/vue";
import { onMounted, useTemplateRef } from "vue";
import { countOf } from "@/format";
import ChangeList from "./ChangeList.vue";
import type { Report } from "./importer";
import LeftOutRows from "./LeftOutRows.vue";
import ReportCounts from "./ReportCounts.vue";

defineProps<{ report: Report }>();
const summary = useTemplateRef("summary");

// The summary takes the place of a long plan, and of the button that had the focus.
onMounted(() => summary.value?.focus());
</script>

<template>
  <div ref="summary" role="status" tabindex="-1" class="flex flex-col gap-3 border-t border-line pt-4">
    <h3 class="flex items-center gap-2 text-lg font-bold text-good"><CircleCheck class="size-6" />Imported</h3>
    <ReportCounts :counts="report.counts" />
    <p v-if="report.problemCount">It skipped {{ countOf(report.problemCount, "bad row") }}.</p>
    <slot />
  </div>
  <ChangeList :plan="report.plan" />
  <LeftOutRows :report />
</template>
