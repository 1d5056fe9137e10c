<script setup lang="ts">
// Says whether a plan is ready, and has the Import button.
import { LoaderCircle } from "@lucide/vue";
import { computed } from "vue";
import { countOf } from "@/format";
import type { Importer } from "./importer";
import RefusalList from "./RefusalList.vue";

const PLAN_CHANGED =
  "Nothing was imported, because the league has changed since the plan was made. Read the new plan, and press Import again.";

const { importer } = defineProps<{ importer: Importer }>();
const isRefused = computed(() => importer.planning.problems.length > 0);
const isWorking = computed(() => importer.importing.isBusy || (importer.isStale && !isRefused.value));

const refusals = computed(() => {
  const messages = [...importer.planning.problems, ...importer.importing.problems].map(({ message }) => message);
  return importer.hasPlanChanged ? [PLAN_CHANGED, ...messages] : messages;
});

const status = computed(() => {
  const { report } = importer;
  if (importer.importing.isBusy) return "Importing…";
  if (isRefused.value) return report ? "The plan is out of date." : "There is no plan yet.";
  if (!report) return "Reading the files…";
  if (importer.isStale) return "Updating the plan…";

  const open = report.plan.questions.filter(({ answer }) => answer === null);
  const questions = countOf(open.length, "question");
  const badRows = countOf(report.problemCount, "bad row");
  if (importer.mayImport) {
    if (report.problemCount) return `Ready to import, without ${badRows}.`;
    return open.length ? `Ready to import, with ${questions} left open.` : "Ready to import.";
  }
  // A question about a GM never stands in the way.
  return open.some(({ kind }) => kind !== "MANAGER") ? `${questions} to answer.` : `${badRows} to mend or skip.`;
});
</script>

<template>
  <div
    class="sticky bottom-[calc(3.5rem+env(safe-area-inset-bottom))] z-10 -mx-4 -mb-4 flex flex-col gap-2 rounded-b-xl border-t border-line bg-surface px-4 py-2 md:bottom-0 sideways:static"
  >
    <RefusalList :messages="refusals" />
    <div class="flex items-center gap-2">
      <LoaderCircle v-if="isWorking" class="size-5 shrink-0 animate-spin text-muted" />
      <p role="status" class="flex-1 text-sm leading-tight font-semibold">{{ status }}</p>
      <button v-if="isRefused" type="button" class="button shrink-0" @click="importer.plan()">Try again</button>
      <button
        v-else
        type="button"
        class="button primary shrink-0 sm:px-10"
        :aria-disabled="!importer.mayImport"
        @click="importer.importPlan()"
      >
        Import
      </button>
    </div>
  </div>
</template>
