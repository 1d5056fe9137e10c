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
import { client } from "@/api/client";
import { useLoad } from "@/api/queries";
import { userId } from "@/api/tokens";
import { useTelemetry } from "@/telemetry/store";

export type Step = TutorialFragment["steps"][number];

export const useTutorial = defineStore("tutorial", () => {
  const [load, telemetry] = [useLoad(TutorialDocument, () => (userId.value ? {} : undefined)), useTelemetry()];
  const tutorial = computed(() => (load.data?.viewer?.id === userId.value ? load.data?.viewer?.tutorial : undefined));
  /** A step goes as soon as it is done. If the server never hears, it comes back on the next visit. */
  const justDone = ref<string[]>([]);
  const left = computed(() =>
    tutorial.value?.isSkipped
      ? []
      : (tutorial.value?.steps ?? []).filter(({ key, isDone }) => !isDone && !justDone.value.includes(key)),
  );
  watch(userId, () => {
    justDone.value = [];
    load.reload();
  });

  const stepFor = (triggers: TutorialTrigger[]): Step | undefined =>
    left.value.find(({ trigger }) => triggers.includes(trigger));

  function complete({ key }: Step): void {
    justDone.value = [...justDone.value, key];
    telemetry.track("tutorial_step_done", key);
    client.mutation(CompleteStepDocument, { key }).toPromise();
  }

  /** Completes the steps that were waiting for this. */
  function did(completion: TutorialCompletion): void {
    left.value.filter((step) => step.completion === completion).forEach(complete);
  }

  async function set(action: TutorialAction): Promise<boolean> {
    const { data } = await client.mutation(SetTutorialDocument, { action });
    telemetry.track(action === "SKIP" ? "tutorial_skipped" : "tutorial_reset");
    await load.reload();
    justDone.value = [];
    return !!data;
  }

  return { isLoaded: computed(() => !!tutorial.value), stepFor, complete, did, set };
});
