// Sends queries and mutations over HTTP, through urql's document cache. `staleness.ts` has the cache's rules.
import {
  type AnyVariables,
  Client,
  type Exchange,
  type GraphQLRequest,
  type OperationResult,
  cacheExchange,
  createRequest,
  fetchExchange,
  mapExchange,
} from "@urql/core";
import { onScopeDispose } from "vue";
import { errorCode } from "./errors";
import { type Operation, type OperationName, operationName } from "./operations";
import type { Queries } from "./query-groups";
import { CACHED_QUERIES, staleAfterMutation } from "./staleness";
import { API_PATH, accessToken, boundedFetch, expireAccessToken, userId } from "./tokens";

/** urql's cache never drops a reply, so it is replaced after this many different requests. */
const MOST_CACHED_REQUESTS = 300;

function createClient(...cache: Exchange[]): Client {
  const renewRefusedToken = mapExchange({
    onError(error) {
      if (errorCode(error) === "UNAUTHENTICATED") expireAccessToken();
    },
  });
  return new Client({
    url: API_PATH,
    // A share code must stay out of URLs, which proxies log.
    preferGetMethod: false,
    exchanges: [renewRefusedToken, ...cache, fetchExchange],
    async fetch(url, init) {
      const token = await accessToken();
      const headers = new Headers(init?.headers);
      if (token) headers.set("authorization", `Bearer ${token}`);
      return boundedFetch(url, { ...init, headers });
    },
  });
}

function createClients() {
  return {
    userId: userId.value,
    cached: createClient(cacheExchange),
    cachedKeys: new Set<number>(),
    // Mutations use this one. Otherwise urql would drop each reply that shares a type with theirs, on every turn.
    uncached: createClient(),
  };
}

let clients = createClients();

/** Each user gets new clients, so that neither a cached reply nor one that is on its way reaches the next user. */
function currentClients() {
  if (clients.userId !== userId.value || clients.cachedKeys.size > MOST_CACHED_REQUESTS) clients = createClients();
  return clients;
}

/** How many times each query has gone stale. */
const revisions = new Map<OperationName, number>();

/**
 * urql finds a cached reply, and a like request that is on its way, by the request's key. The revision is part of the
 * key, so nothing that was asked before a change is used after it.
 */
function requestFor<Data, Variables extends AnyVariables>(
  query: Operation<Data, Variables>,
  variables: Variables,
): GraphQLRequest<Data, Variables> {
  const revision = revisions.get(operationName(query));
  const { key } = createRequest<Data, AnyVariables>(query.toString(), { variables, revision });
  return { ...createRequest<Data, Variables>(query.toString(), variables), key };
}

/** Asks the server, and keeps the reply if the query is one that is cached. */
export function fetchQuery<Data, Variables extends AnyVariables>(
  query: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
): Promise<OperationResult<Data>> {
  const { cached, cachedKeys, uncached } = currentClients();
  const request = requestFor(query, variables);
  if (!CACHED_QUERIES.has(operationName(query))) return uncached.executeQuery(request).toPromise();
  cachedKeys.add(request.key);
  return cached.executeQuery(request, { requestPolicy: "network-only" }).toPromise();
}

/** Gives the last reply to this request, unless it failed or has gone stale. */
export function readCache<Data, Variables extends AnyVariables>(
  query: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
): Data | undefined {
  let data: Data | undefined;
  const lookUp = currentClients().cached.executeQuery(requestFor(query, variables), { requestPolicy: "cache-only" });
  const subscription = lookUp.subscribe((result) => {
    if (result.data && !result.error) data = result.data;
  });
  subscription.unsubscribe();
  return data;
}

/** Sends a mutation, and starts to load again whatever it makes stale. */
export async function mutate<Data extends { result: unknown }, Variables extends AnyVariables>(
  mutation: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
): Promise<OperationResult<Data>> {
  const result = await currentClients().uncached.mutation<Data, Variables>(mutation.toString(), variables);
  markStale(staleAfterMutation(operationName(mutation), variables));
  return result;
}

interface QueryOnScreen {
  name: OperationName;
  reload(): Promise<void>;
}

const queriesOnScreen = new Set<QueryOnScreen>();
const reloadsUnderWay = new Set<Promise<void>>();

/** Calls `reload` each time that the named query goes stale, until the component or scope ends. */
export function reloadWhenStale(name: OperationName, reload: () => Promise<void>): void {
  const query = { name, reload };
  queriesOnScreen.add(query);
  onScopeDispose(() => queriesOnScreen.delete(query));
}

/** Puts the cached replies to these queries out of use, and loads again those that are on screen. */
export function markStale(names: Queries): void {
  for (const name of new Set(names)) revisions.set(name, (revisions.get(name) ?? 0) + 1);
  for (const query of [...queriesOnScreen]) {
    if (!names.includes(query.name)) continue;
    const reload = query.reload().finally(() => reloadsUnderWay.delete(reload));
    reloadsUnderWay.add(reload);
  }
}

/** Waits until the screen shows what the mutations so far have changed, for a next step that depends on it. */
export async function untilFresh(): Promise<void> {
  await Promise.all(reloadsUnderWay);
}
