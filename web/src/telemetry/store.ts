// Tells this league's own server which screens are used. A batch that fails is dropped.
import { useDocumentVisibility, useIntervalFn } from "@vueuse/core";
import { defineStore } from "pinia";
import { watch } from "vue";
import { type ClientEventInput, RecordEventsDocument } from "#graphql";
import { useViewer } from "@/account/viewer";
import { mutate } from "@/api/client";
import { userId } from "@/api/tokens";

const LARGEST_BATCH = 50;
const SEND_EVERY_MS = 30_000;

export const useTelemetry = defineStore("telemetry", () => {
  const viewer = useViewer();
  let waiting: ClientEventInput[] = [];

  /** Records an event. `detail` is never a name, an id or anything that was typed. */
  function track(name: string, detail?: string): void {
    if (waiting.length < LARGEST_BATCH) waiting.push({ name, detail });
  }

  function send(): void {
    const events = waiting;
    waiting = [];
    if (events.length && viewer.user?.sharesTelemetry) mutate(RecordEventsDocument, { events });
  }

  useIntervalFn(send, SEND_EVERY_MS);
  watch(useDocumentVisibility(), (visibility) => {
    if (visibility === "hidden") send();
  });
  watch(userId, () => (waiting = []));
  return { track };
});
