// Decisions that the server has not answered yet. They outlive a drop and a closed tab.
import { useStorage } from "@vueuse/core";
import { defineStore } from "pinia";
import { computed, shallowRef, watch } from "vue";
import { DecideDocument, type GameDecideInput, type GameFragment } from "#graphql";
import { client } from "@/api/client";
import { explain, isPassing } from "@/api/errors";
import { backOff } from "@/api/socket";
import { userId } from "@/api/tokens";
import { useToasts } from "@/shell/toasts";

interface Waiting {
  userId: string;
  input: GameDecideInput;
}

export const useOutbox = defineStore("outbox", () => {
  // Other tabs are not followed, or each would send the same decision.
  const stored = useStorage<Waiting[]>("dugout.outbox", [], undefined, { listenToStorageChanges: false });
  const waiting = computed(() =>
    stored.value.filter((entry) => entry.userId === userId.value).map(({ input }) => input),
  );
  const reply = shallowRef<GameFragment | null>();
  const toasts = useToasts();
  const inFlight = new Set<string>();

  const pendingIn = (gameId: string) => waiting.value.find((input) => input.gameId === gameId);

  function decide(input: GameDecideInput): void {
    if (userId.value && !pendingIn(input.gameId)) stored.value = [...stored.value, { userId: userId.value, input }];
  }

  /** A lost answer leads to a repeat, which the server knows for one and does not play again. */
  async function deliver(input: GameDecideInput): Promise<void> {
    inFlight.add(input.gameId);
    for (let failures = 0; pendingIn(input.gameId); await backOff(failures++)) {
      if (!navigator.onLine) continue;
      const { data, error } = await client.mutation(DecideDocument, { input });
      if (!data && error && isPassing(error)) continue;
      const refusal = data?.result.userErrors[0];
      if (refusal?.code === "STALE_DECISION") toasts.say("The game had moved on before your call arrived.");
      else if (refusal) toasts.say(refusal.message);
      else if (error) toasts.say(explain(error));
      reply.value = data?.result.game;
      stored.value = stored.value.filter((entry) => entry.input.decisionId !== input.decisionId);
      break;
    }
    inFlight.delete(input.gameId);
  }

  watch(waiting, (all) => all.filter(({ gameId }) => !inFlight.has(gameId)).forEach(deliver), { immediate: true });
  return { pendingIn, decide, reply };
});
