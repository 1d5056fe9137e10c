// Relay with its compiler, its store, and its hooks for refetching and paging.
import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { mock } from "node:test";
import { createClient } from "graphql-ws";
import { createElement, Suspense, useEffect } from "react";
import ReactRelay from "react-relay";
import Renderer from "react-test-renderer";
import Relay from "relay-runtime";
import WebSocket from "ws";
import { cardIdsOf, concede, mutate, register, socketUrl, startGame, url } from "./fixtures";
import { COMPLETE, observed } from "./observed";
import { compileOperations } from "./relay-compiler";

const compiled = await compileOperations();
const fox = await register();
const meVariables = { id: fox.id, username: fox.username };
const socket = createClient({ url: socketUrl, webSocketImpl: WebSocket, connectionParams: fox.headers });
// Relay reports a confused store, and React a faulty hook, only on the console.
const warnings = mock.method(console, "error", () => {}).mock;

async function fetchOperation(operation, variables) {
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json", ...fox.headers },
    body: JSON.stringify({ query: operation.text, variables }),
  });
  return response.json();
}

function subscribe(operation, variables) {
  return Relay.Observable.create((sink) => socket.subscribe({ query: operation.text, variables }, sink));
}

// docs/api/clients.md gives this setting.
const getDataID = (record, typeName) => (typeName === "Viewer" ? `Viewer:${record.id}` : record.id);

function createEnvironment(settings) {
  return new Relay.Environment({ network: Relay.Network.create(fetchOperation, subscribe), ...settings });
}

/** The result is retained, so that Relay does not collect it before the test looks again. */
function fetchAndKeep(environment, query, variables) {
  environment.retain(Relay.createOperationDescriptor(query, variables));
  return Relay.fetchQuery(environment, query, variables).toPromise();
}

function fromStore(environment, query, variables) {
  return environment.lookup(Relay.createOperationDescriptor(query, variables).fragment).data;
}

/** Renders a component that only calls `useHooks`. Gives a function that waits until their result meets a condition. */
function render(environment, useHooks) {
  const renders = new EventEmitter();
  let latest;
  function Page() {
    const result = useHooks();
    useEffect(() => {
      latest = result;
      renders.emit("render");
    });
    return null;
  }
  const page = createElement(Suspense, { fallback: null }, createElement(Page));
  Renderer.create(createElement(ReactRelay.RelayEnvironmentProvider, { environment }, page));
  return async (condition = () => true) => {
    while (!latest || !condition(latest)) await once(renders, "render");
    return latest;
  };
}

function usePage() {
  const page = ReactRelay.useLazyLoadQuery(compiled.PageQuery, { username: fox.username, teamId: fox.teamId });
  const [viewer, refetchViewer] = ReactRelay.useRefetchableFragment(compiled.Name_viewer, page.viewer);
  const [user, refetchUser] = ReactRelay.useRefetchableFragment(compiled.Name_user, page.user);
  const { data, hasNext, isLoadingNext, loadNext } = ReactRelay.usePaginationFragment(compiled.Cards_team, page.team);
  const cardIds = data.cards.edges.map((edge) => edge.node.id);
  return { viewer, refetchViewer, user, refetchUser, cardIds, hasNext, isLoadingNext, loadNext };
}

async function storeKeepsViewerAndUserApart(environment) {
  assert.deepEqual(await fetchAndKeep(environment, compiled.MeQuery, meVariables), {
    user: { __typename: "User", id: fox.id },
    node: { __typename: "User", username: fox.username },
    viewer: { __typename: "Viewer", id: fox.id, displayName: fox.username },
  });
}

async function mutationUpdatesTheStore(environment) {
  await new Promise((onCompleted, onError) => {
    Relay.commitMutation(environment, { mutation: compiled.RenameMutation, variables: { name: "Mr Fox" }, onCompleted, onError });
  });
  assert.equal(fromStore(environment, compiled.MeQuery, meVariables).viewer.displayName, "Mr Fox");
}

async function fragmentsRefetch(pageWhen) {
  const before = await pageWhen();
  assert.deepEqual([before.viewer.displayName, before.user.displayName], ["Mr Fox", "Mr Fox"]);
  await mutate("displayNameSet", { displayName: "Dr Fox" }, "", fox);

  before.refetchUser({}, { fetchPolicy: "network-only" });
  const between = await pageWhen((page) => page.user.displayName === "Dr Fox");
  assert.equal(between.viewer.displayName, "Mr Fox");
  between.refetchViewer({}, { fetchPolicy: "network-only" });
  await pageWhen((page) => page.viewer.displayName === "Dr Fox");
}

async function connectionPages(pageWhen) {
  let page = await pageWhen();
  assert.deepEqual([page.cardIds.length, page.hasNext], [10, true]);
  while (page.hasNext) {
    const count = page.cardIds.length;
    page.loadNext(10);
    page = await pageWhen((next) => next.cardIds.length > count && !next.isLoadingNext);
  }
  assert.deepEqual(page.cardIds, await cardIdsOf(fox));
}

async function subscriptionUpdatesTheStoreAndCompletes(environment) {
  const variables = { id: await startGame(fox) };
  await fetchAndKeep(environment, compiled.GameQuery, variables);
  const next = observed(({ next: onNext, error: onError, complete: onCompleted }) => {
    Relay.requestSubscription(environment, { subscription: compiled.BoardSubscription, variables, onNext, onError, onCompleted });
  });
  assert.equal((await next()).gameState.status, "ACTIVE");
  await concede(variables.id, fox);
  assert.equal((await next()).gameState.status, "COMPLETED");
  assert.equal(await next(), COMPLETE);
  assert.equal(fromStore(environment, compiled.GameQuery, variables).game.status, "COMPLETED");
}

async function storeConfusesViewerAndUser(environment) {
  const { user, node } = await fetchAndKeep(environment, compiled.MeQuery, meVariables);
  assert.deepEqual([user.__typename, node.username], ["Viewer", undefined]);
  assert.match(warnings.calls[0].arguments[0], /conflicting types/);
}

const environment = createEnvironment({ getDataID });
await storeKeepsViewerAndUserApart(environment);
await mutationUpdatesTheStore(environment);
const pageWhen = render(environment, usePage);
await fragmentsRefetch(pageWhen);
await connectionPages(pageWhen);
await subscriptionUpdatesTheStoreAndCompletes(environment);
assert.deepEqual(warnings.calls.map((call) => call.arguments), []);

await storeConfusesViewerAndUser(createEnvironment({}));
console.log("works");
// Relay keeps timers of some minutes for its cache.
process.exit();
