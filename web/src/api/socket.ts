// Runs subscriptions over one socket, which stays open since the server takes it for presence.
import { useEventListener } from "@vueuse/core";
import { CloseCode, createClient } from "graphql-ws";
import { onScopeDispose, readonly, ref, watch } from "vue";
import { markStale } from "./client";
import { isTemporaryCode } from "./errors";
import { type Operation, operationName } from "./operations";
import { STALE_AFTER_CONNECTING, STALE_AFTER_RECONNECTING, staleAfterMessage } from "./staleness";
import { API_PATH, accessToken, expireAccessToken, userId } from "./tokens";

const PING_EVERY_MS = 10_000;
const PONG_WITHIN_MS = 5000;
const FIRST_WAIT_MS = 200;
const LONGEST_WAIT_MS = 4000;

const connected = ref(false);
export const isConnected = readonly(connected);

/**
 * Waits longer after each failure. The waits are spread out, so that a restarted server is not met by everyone at once.
 */
export function backOff(failures: number): Promise<void> {
  return new Promise((resolve) => {
    const wake = () => {
      removeEventListener("online", wake);
      resolve();
    };
    addEventListener("online", wake);
    const longestMs = Math.min(FIRST_WAIT_MS * 2 ** failures, LONGEST_WAIT_MS);
    setTimeout(wake, longestMs * (0.5 + Math.random() / 2));
  });
}

let tokenSent: string | undefined;
let hasConnectedBefore = false;
let pongTimer: number | undefined;

const socket = createClient({
  // The token is renewed before connecting: a failure in `connectionParams` would be final.
  async url() {
    for (let failures = 0; ; failures++) {
      try {
        tokenSent = await accessToken();
        return new URL(API_PATH, location.href).href.replace(/^http/, "ws");
      } catch {
        await backOff(failures);
      }
    }
  },
  connectionParams: () => (tokenSent ? { authorization: `Bearer ${tokenSent}` } : {}),
  lazy: false,
  keepAlive: PING_EVERY_MS,
  connectionAckWaitTimeout: PING_EVERY_MS,
  retryAttempts: Infinity,
  retryWait: backOff,
  shouldRetry: () => true,
  on: {
    connected() {
      connected.value = true;
      markStale(hasConnectedBefore ? STALE_AFTER_RECONNECTING : STALE_AFTER_CONNECTING);
      hasConnectedBefore = true;
    },
    closed(event) {
      connected.value = false;
      clearTimeout(pongTimer);
      if ((event as CloseEvent).code === CloseCode.Forbidden) expireAccessToken(tokenSent);
    },
    ping(isReceived) {
      if (!isReceived) pongTimer = window.setTimeout(() => socket.terminate(), PONG_WITHIN_MS);
    },
    pong(isReceived) {
      if (isReceived) clearTimeout(pongTimer);
    },
  },
});

watch(userId, () => socket.terminate(), { flush: "sync" });
useEventListener("offline", () => socket.terminate());

/** Runs after each new connection, when a subscription that cannot resume may have missed something. */
export function onConnect(catchUp: () => unknown): void {
  watch(connected, (isUp) => {
    if (isUp) catchUp();
  });
}

/**
 * Subscribes until the component or scope ends, through any number of drops.
 * Each message makes stale what `staleness.ts` says.
 * `variables` is read afresh for each attempt, so that it can say where to resume.
 */
export function useSubscription<Data, Variables extends Record<string, unknown>>(
  document: Operation<Data, Variables>,
  variables: () => NoInfer<Variables>,
  onData?: (data: Data) => void,
): void {
  const payload = {
    query: document.toString(),
    get variables() {
      return variables();
    },
  };
  let isWanted = true;
  let failures = 0;
  let unsubscribe: () => void;

  async function retry(reason: unknown): Promise<void> {
    if (Array.isArray(reason) && !isTemporaryCode(reason[0]?.extensions?.code)) return;

    await backOff(failures++);
    if (isWanted) subscribe();
  }

  function subscribe(): void {
    let errors: unknown;
    unsubscribe = socket.subscribe<Data>(payload, {
      next(result) {
        errors = result.errors;
        if (!result.data || !isWanted) return;
        failures = 0;
        markStale(staleAfterMessage(operationName(document), result.data));
        onData?.(result.data);
      },
      error: retry,
      complete() {
        if (errors) retry(errors);
      },
    });
  }

  subscribe();
  onScopeDispose(() => {
    isWanted = false;
    unsubscribe();
  });
}
