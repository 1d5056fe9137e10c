// Keeps track of the viewer's progress through the tutorial.
import { defineStore } from "pinia";
import { computed, ref, watch } from "vue";
import {
  CompleteStepDocument,
  SetTutorialDocument,
  type TutorialAction,
  type TutorialCompletion,
  TutorialDocument,
  type TutorialFragment,
  type TutorialTrigger,
} from "#graphql";
import { mutate, untilFresh } from "@/api/client";
import { useViewerLoad } from "@/api/queries";
import { userId } from "@/api/tokens";
import { useTelemetry } from "@/telemetry/store";

export type Step = TutorialFragment["steps"][number];

export const useTutorial = defineStore("tutorial", () => {
  const load = useViewerLoad(TutorialDocument);
  const telemetry = useTelemetry();
  const tutorial = computed(() => load.data?.viewer?.tutorial);
  /** A step goes as soon as it is done. If the server never hears, it comes back on the next visit. */
  const justDone = ref<string[]>([]);
  const stepsLeft = computed(() => {
    if (!tutorial.value || tutorial.value.isSkipped) return [];
    return tutorial.value.steps.filter(({ key, isDone }) => !isDone && !justDone.value.includes(key));
  });
  watch(userId, () => (justDone.value = []));

  const stepFor = (triggers: TutorialTrigger[]): Step | undefined =>
    stepsLeft.value.find(({ trigger }) => triggers.includes(trigger));

  function complete({ key }: Step): void {
    justDone.value = [...justDone.value, key];
    telemetry.track("tutorial_step_done", key);
    mutate(CompleteStepDocument, { key });
  }

  /** Completes the steps that were waiting for this. */
  function completeOn(completion: TutorialCompletion): void {
    stepsLeft.value.filter((step) => step.completion === completion).forEach(complete);
  }

  async function set(action: TutorialAction): Promise<boolean> {
    const { data } = await mutate(SetTutorialDocument, { action });
    telemetry.track(action === "SKIP" ? "tutorial_skipped" : "tutorial_reset");
    await untilFresh();
    justDone.value = [];
    return !!data;
  }

  return { isLoaded: computed(() => !!tutorial.value), stepFor, complete, completeOn, set };
});
