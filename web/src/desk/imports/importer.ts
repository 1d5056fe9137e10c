// Keeps a plan up to date with an import's files, settings and choices, and imports exactly the plan that is shown.
import { useTimeoutFn } from "@vueuse/core";
import { computed, reactive, ref, shallowRef, watch } from "vue";
import type { ImportChoiceInput, ImportPlanFragment, SheetFileInput, SheetProblemFragment } from "#graphql";
import { type Action, useAction } from "@/api/action";
import { provideChoices } from "./choices";

/** Each plan uploads and reads all the files again, so a run of answers or keystrokes asks for only one. */
const PAUSE_MS = 500;

export interface ChosenFile extends SheetFileInput {
  size: number;
}

/** Both kinds of import have this part of the input. */
export interface Upload {
  files: SheetFileInput[];
  choices: ImportChoiceInput[];
  dryRun: boolean;
  skipBadRows?: boolean;
  expectedPlan?: string;
}

export interface Report {
  plan: ImportPlanFragment;
  /** The totals are keyed by their labels. */
  counts: Record<string, number>;
  problemCount: number;
  problems: SheetProblemFragment[];
  notes: string[];
}

export type Send<Made extends Report> = (action: Action, upload: Upload) => Promise<Made | undefined>;

/** `settings` gives whatever else `send` puts in its input, so that a change to it makes the plan stale. */
export function useImporter<Made extends Report>(draftName: string, settings: () => object, send: Send<Made>) {
  const planning = useAction();
  const importing = useAction();
  const files = shallowRef<ChosenFile[]>([]);
  const skipBadRows = ref(false);
  const planned = shallowRef<{ request: { choices: ImportChoiceInput[] }; report: Made }>();
  const imported = shallowRef<Made>();
  const choices = provideChoices(draftName, () => planned.value?.request.choices ?? []);
  /** Counts the times that the server has said that the league changed under the plan. */
  const leagueChanges = ref(0);
  const hasPlanChanged = ref(false);

  /** This is a new object whenever anything changes that the plan depends on. */
  const request = computed(() => ({
    files: files.value.map(({ name, contentBase64 }) => ({ name, contentBase64 })),
    choices: choices.list.value,
    settings: settings(),
    leagueChanges: leagueChanges.value,
  }));
  const report = computed(() => planned.value?.report);
  const isStale = computed(() => planned.value?.request !== request.value);
  const mayImport = computed(() => {
    if (!report.value || isStale.value || importing.isBusy || report.value.plan.isBlocked) return false;
    return !report.value.problemCount || skipBadRows.value;
  });

  const pause = useTimeoutFn(plan, PAUSE_MS, { immediate: false });

  async function plan(): Promise<void> {
    // The request that is under way asks again when it finds itself out of date.
    if (planning.isBusy || !files.value.length || !isStale.value) return;
    const asked = request.value;
    const made = await send(planning, { files: asked.files, choices: asked.choices, dryRun: true });
    if (asked !== request.value) planSoon();
    else if (made) planned.value = { request: asked, report: made };
  }

  function planSoon(): void {
    planning.clear();
    importing.clear();
    pause.start();
  }

  watch(request, planSoon);

  /** The choices stay, since a mended file raises most of the same questions. */
  function setFiles(chosen: ChosenFile[]): void {
    files.value = chosen;
    planned.value = undefined;
    imported.value = undefined;
    skipBadRows.value = false;
    hasPlanChanged.value = false;
  }

  function setSkipBadRows(isOn: boolean): void {
    skipBadRows.value = isOn;
  }

  async function importPlan(): Promise<void> {
    if (!mayImport.value) return;
    hasPlanChanged.value = false;
    const made = await send(importing, {
      files: request.value.files,
      choices: request.value.choices,
      dryRun: false,
      skipBadRows: skipBadRows.value,
      expectedPlan: report.value?.plan.digest,
    });
    if (made) {
      startOver();
      imported.value = made;
    } else if (importing.problems.some(({ code }) => code === "PLAN_CHANGED")) {
      hasPlanChanged.value = true;
      leagueChanges.value += 1;
    }
  }

  function startOver(): void {
    setFiles([]);
    choices.list.value = [];
  }

  return reactive({
    files,
    skipBadRows,
    report,
    imported,
    isStale,
    mayImport,
    hasPlanChanged,
    planning,
    importing,
    setFiles,
    setSkipBadRows,
    plan,
    importPlan,
    startOver,
  });
}

export type Importer = ReturnType<typeof useImporter<Report>>;
