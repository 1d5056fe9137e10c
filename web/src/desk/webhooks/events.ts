// Names the events that a webhook is told of.
import type { WebhookEvent } from "#graphql";
import { enumLabel } from "@/format";
import { choices } from "@/ui/fields";

const EVENT_LABELS: Partial<Record<WebhookEvent, string>> = {
  GAME_COMPLETED: "Game completed",
  GAME_CORRECTED: "Game corrected",
  TRANSACTION: "Transaction",
  DRAFT_PICK: "Draft pick",
  SEASON_ENDED: "Season ended",
  PING: "Test",
};

/** Every webhook gets a test without asking for it. */
export const EVENT_CHOICES = choices(EVENT_LABELS).filter(({ value }) => value !== "PING");

export const eventLabel = (event: WebhookEvent): string => EVENT_LABELS[event] ?? enumLabel(event);
