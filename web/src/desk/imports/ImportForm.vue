<script setup lang="ts">
import { computed, ref, shallowRef, watch } from "vue";
import type { SheetFileInput, SheetProblemFragment } from "#graphql";
import type { Action } from "@/api/action";
import { count, number } from "@/format";
import ActionForm from "@/ui/ActionForm.vue";
import CheckField from "@/ui/CheckField.vue";
import FileField from "./FileField.vue";

export interface Upload {
  files: SheetFileInput[];
  dryRun: boolean;
  skipBadRows: boolean;
}

export interface Report {
  counts: Record<string, number>;
  problemCount: number;
  problems: SheetProblemFragment[];
  notes: string[];
}

/** Files are always tried first, so that nothing is stored before its report has been seen. */
const { send, action } = defineProps<{
  title: string;
  accept: string;
  action: Action;
  send: (upload: Upload) => Promise<Report | undefined>;
}>();
const [files, report, isStored, skipBadRows] = [
  shallowRef<SheetFileInput[]>([]),
  shallowRef<Report>(),
  ref(false),
  ref(false),
];
const isTried = computed(() => !!report.value && !isStored.value);
const mayImport = computed(() => isTried.value && (!report.value?.problemCount || skipBadRows.value));

watch(files, () => {
  [report.value, isStored.value, skipBadRows.value] = [undefined, false, false];
  action.clear();
});

async function submit(): Promise<void> {
  const upload = { files: files.value, dryRun: !mayImport.value, skipBadRows: skipBadRows.value };
  const made = await send(upload);
  if (made && upload.files === files.value) [report.value, isStored.value] = [made, !upload.dryRun];
}

function placeOf({ file, sheet, row, column }: SheetProblemFragment): string {
  return [file, sheet, row && `row ${row}`, column && `column ${column}`].filter(Boolean).join(", ");
}
</script>

<template>
  <section :aria-label="title" class="panel flex flex-col gap-3">
    <h2 class="heading">{{ title }}</h2>
    <p class="note"><slot name="about" /></p>
    <FileField v-model="files" :accept />
    <ActionForm v-if="files.length" :action :button="mayImport ? 'Import' : 'Check the files'" @submit="submit">
      <slot />
      <div v-if="report" role="status" class="rounded-lg bg-paper p-3 text-sm">
        <h3 class="mb-1 font-bold">
          {{ isStored ? "Imported" : "Nothing is imported yet. This is what the import would bring:" }}
        </h3>
        <dl class="grid grid-cols-[1fr_auto] gap-x-3">
          <template v-for="(amount, name) in report.counts" :key="name">
            <dt>{{ name }}</dt>
            <dd class="text-right font-semibold tabular-nums">{{ number(amount) }}</dd>
          </template>
        </dl>
        <p v-for="(note, index) in report.notes" :key="index" class="mt-1 text-muted">{{ note }}</p>
      </div>
      <template v-if="report?.problemCount">
        <h3 class="font-bold text-bad">
          {{ count(report.problemCount, "bad row") }}{{ isStored ? ", skipped" : ""
          }}{{ report.problemCount > report.problems.length ? `. The first ${number(report.problems.length)}:` : "" }}
        </h3>
        <ul aria-label="Bad rows" tabindex="0" class="rows max-h-72 overflow-y-auto text-sm">
          <li v-for="(problem, index) in report.problems" :key="index" class="px-3 py-1.5 wrap-anywhere">
            <b class="block">{{ placeOf(problem) }}</b> {{ problem.message }}
          </li>
        </ul>
        <CheckField v-if="isTried" v-model="skipBadRows">Skip the bad rows, and import the rest</CheckField>
      </template>
      <slot v-if="isStored" name="done" />
    </ActionForm>
  </section>
</template>
