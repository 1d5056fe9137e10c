// Keeps the session's tokens. They are in local storage, so that every tab shares one sign-in.
import { Client, fetchExchange } from "@urql/core";
import { StorageSerializers, useStorage } from "@vueuse/core";
import { computed } from "vue";
import { RefreshDocument, type RefreshMutation, type TokensFragment } from "#graphql";

export const API_PATH = "/graphql";
/** This is well inside an access token's 15 minutes, and is counted by this device, whose clock may be wrong. */
const RENEW_AFTER_MS = 10 * 60_000;
const GIVE_UP_MS = 20_000;
/** A large request, such as an import, gets more time. */
const SLOWEST_CHARACTERS_A_MS = 100;

interface StoredSession {
  userId: string;
  accessToken: string;
  refreshToken: string;
  renewAt: number;
}

const stored = useStorage<StoredSession | null>("dugout.session", null, undefined, {
  serializer: StorageSerializers.object,
  flush: "sync",
});

export const userId = computed(() => stored.value?.userId);
export const refreshToken = computed(() => stored.value?.refreshToken);

export function storeSession({ viewer, accessToken, refreshToken }: TokensFragment): void {
  stored.value = { userId: viewer.id, accessToken, refreshToken, renewAt: Date.now() + RENEW_AFTER_MS };
}

export function clearSession(): void {
  stored.value = null;
}

/** Notes that the server has refused `token`, so that the next request renews it first. */
export function expireAccessToken(token: string | undefined = stored.value?.accessToken): void {
  if (stored.value && stored.value.accessToken === token) stored.value = { ...stored.value, renewAt: 0 };
}

/** A request that hangs on a dead connection must fail, or nothing would retry it. */
export const boundedFetch: typeof fetch = async (url, init) => {
  init?.signal?.throwIfAborted();
  const request = new AbortController();
  init?.signal?.addEventListener("abort", () => request.abort());
  const uploadMs = typeof init?.body === "string" ? init.body.length / SLOWEST_CHARACTERS_A_MS : 0;
  setTimeout(() => request.abort(), GIVE_UP_MS + uploadMs);
  return fetch(url, { ...init, signal: request.signal });
};

const anonymous = new Client({ url: API_PATH, exchanges: [fetchExchange], fetch: boundedFetch });
let renewal: Promise<void> | undefined;

/** If the reply is lost, the old token stays, and the server takes it again from the next request. */
async function renew(refreshToken: string): Promise<void> {
  const { data, error } = await anonymous.mutation<RefreshMutation>(RefreshDocument.toString(), { refreshToken });
  if (!data) throw error;
  // Another tab has signed out or renewed meanwhile.
  if (stored.value?.refreshToken !== refreshToken) return;
  const { session } = data.sessionRefresh;
  if (session) storeSession(session);
  else clearSession();
}

/** Gives a token that works, or none if nobody is signed in. It throws if the server cannot be reached to renew it. */
export async function accessToken(): Promise<string | undefined> {
  if (stored.value && stored.value.renewAt <= Date.now()) {
    renewal ??= renew(stored.value.refreshToken).finally(() => (renewal = undefined));
    await renewal;
  }
  return stored.value?.accessToken;
}
