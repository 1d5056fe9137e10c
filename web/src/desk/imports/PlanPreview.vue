<script setup lang="ts">
// Shows what an import would do, before anything is stored.
import CheckField from "@/ui/CheckField.vue";
import ChangeList from "./ChangeList.vue";
import type { Report } from "./importer";
import LeftOutRows from "./LeftOutRows.vue";
import PlanQuestions from "./PlanQuestions.vue";
import PlanSection from "./PlanSection.vue";
import ReportCounts from "./ReportCounts.vue";
import SheetPreview from "./SheetPreview.vue";
import ShortList from "./ShortList.vue";

/** A workbook may have a tab for each team, and those all look alike. */
const SHEETS_OPEN_AT_FIRST = 3;

defineProps<{ report: Report }>();
const skipBadRows = defineModel<boolean>("skipBadRows", { required: true });
</script>

<template>
  <PlanQuestions v-if="report.plan.questions.length" :questions="report.plan.questions" />
  <PlanSection title="How the files were read" about="If a table or a column was misread, choose what it holds.">
    <ShortList v-slot="{ item, index }" :items="report.plan.sheets" class="rows">
      <SheetPreview :sheet="item" :starts-open="index < SHEETS_OPEN_AT_FIRST" />
    </ShortList>
  </PlanSection>
  <PlanSection
    title="What will change"
    :about="report.plan.changeCount ? 'Nothing is stored until you press Import.' : 'These files change nothing.'"
  >
    <ReportCounts :counts="report.counts" />
    <ChangeList :plan="report.plan" />
  </PlanSection>
  <PlanSection
    v-if="report.problemCount || report.plan.passedOverCount || report.notes.length"
    title="Left out, or worth a look"
    :about="
      report.problemCount ? 'For a bad row, answer its question, or mend its file and choose that again.' : undefined
    "
  >
    <LeftOutRows :report />
    <CheckField v-if="report.problemCount" v-model="skipBadRows" class="self-start font-semibold">
      Skip the bad rows, and import the rest
    </CheckField>
  </PlanSection>
</template>
