// Sends decisions until the server answers them. They outlive a drop and a closed tab.
import { defineStore } from "pinia";
import { computed, shallowRef, watch } from "vue";
import { DecideDocument, type GameDecideInput, type GameFragment } from "#graphql";
import { mutate } from "@/api/client";
import { errorMessage, isTemporary } from "@/api/errors";
import { backOff, onConnect } from "@/api/socket";
import { userId } from "@/api/tokens";
import { useToasts } from "@/shell/toasts";

const STORAGE_KEY = "dugout.outbox";

interface Waiting {
  userId: string;
  input: GameDecideInput;
}

function without(entries: Waiting[], { gameId, decisionId }: GameDecideInput): Waiting[] {
  return entries.filter(({ input }) => input.gameId !== gameId || input.decisionId !== decisionId);
}

/** Gives what all the tabs have stored. It is read afresh for each change, so that none overwrites another's. */
function readStored(): Waiting[] {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "[]");
  } catch {
    return [];
  }
}

function store(entries: Waiting[]): void {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(entries));
  } catch {
    // With storage full or blocked, a decision is still sent for as long as its tab is open.
  }
}

export const useOutbox = defineStore("outbox", () => {
  /** These are the decisions that this tab sends. Other tabs are not followed, or each would send every decision. */
  const held = shallowRef(readStored());
  const waiting = computed(() => held.value.filter((entry) => entry.userId === userId.value).map(({ input }) => input));
  const reply = shallowRef<GameFragment | null>();
  const toasts = useToasts();
  const inFlight = new Set<GameDecideInput>();

  const pendingIn = (gameId: string) => waiting.value.find((input) => input.gameId === gameId);

  function decide(input: GameDecideInput): void {
    if (!userId.value || pendingIn(input.gameId)) return;
    const entry = { userId: userId.value, input };
    held.value = [...held.value, entry];
    store([...without(readStored(), input), entry]);
  }

  /** Sends a decision once, and says whether that has settled it. */
  async function send(input: GameDecideInput): Promise<boolean> {
    const { data, error } = await mutate(DecideDocument, { input });
    if (!data && error && isTemporary(error)) return false;

    const refusal = data?.result.userErrors[0];
    const gamePage = `/games/${input.gameId}`;
    if (refusal?.code === "STALE_DECISION") toasts.show("The game had moved on before your call arrived.", gamePage);
    else if (refusal) toasts.show(refusal.message, gamePage);
    else if (error) toasts.show(errorMessage(error), gamePage);
    reply.value = data?.result.game;
    held.value = without(held.value, input);
    store(without(readStored(), input));
    return true;
  }

  /** A lost answer leads to a repeat, which the server knows for one and does not play again. */
  async function deliver(input: GameDecideInput): Promise<void> {
    inFlight.add(input);
    for (let failures = 0; waiting.value.includes(input); failures++) {
      if (navigator.onLine && (await send(input))) break;
      await backOff(failures);
    }
    inFlight.delete(input);
  }

  // A tab that was closed during the drop cannot send its own.
  onConnect(() => {
    const left = readStored().filter((entry) => entry.userId === userId.value && !pendingIn(entry.input.gameId));
    held.value = [...held.value, ...left];
  });
  watch(waiting, (all) => all.filter((input) => !inFlight.has(input)).forEach(deliver), { immediate: true });
  return { pendingIn, decide, reply };
});
