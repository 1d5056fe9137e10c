// Names the modes of play and the standing orders.
import type { GameMode, StandingOrders } from "#graphql";
import { choices } from "@/ui/fields";

export const MODES: Record<GameMode, string> = { LIVE: "Live", ASYNC: "Over days", VS_AI: "Against the computer" };
export const PACES = choices<GameMode>({ LIVE: MODES.LIVE, ASYNC: MODES.ASYNC });

export const ORDERS = choices<StandingOrders>({
  ALWAYS: "Every decision",
  WITH_RUNNERS_ON: "With runners on",
  WHEN_IT_MATTERS: "Only when it matters",
  NEVER: "Never",
});
