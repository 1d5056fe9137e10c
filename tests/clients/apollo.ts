// Apollo Client with its cache, and its subscriptions both as multipart HTTP and over a socket.
import assert from "node:assert/strict";
import { ApolloClient, ApolloLink, CombinedGraphQLErrors, CombinedProtocolErrors, gql, HttpLink, InMemoryCache } from "@apollo/client";
import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import { relayStylePagination } from "@apollo/client/utilities";
import { createClient } from "graphql-ws";
import WebSocket from "ws";
import { cardIdsOf, concede, mutate, register, socketUrl, startGame, url } from "./fixtures";
import { COMPLETE, observed } from "./observed";

const ME = gql`query Me($id: ID!) { viewer { id displayName email } node(id: $id) { id ... on User { username } } }`;
const RENAME = gql`mutation Rename($name: String!) { displayNameSet(input: { displayName: $name }) { viewer { id displayName } } }`;
const CARDS = gql`query Cards($id: ID!, $after: String) {
  team(id: $id) { id cards(first: 10, after: $after) { edges { cursor node { id } } pageInfo { hasNextPage endCursor } } }
}`;
const GAME = gql`query Game($id: ID!) { game(id: $id) { id status } }`;
const BOARD = gql`subscription Board($id: ID!) { gameState(gameId: $id) { id status } }`;

// Apollo's socket link needs this global to report an error, and Node 20 lacks it.
globalThis.WebSocket ??= WebSocket;

const fox = await register();
const httpLink = new HttpLink({ uri: url, headers: fox.headers });

function clientWith(link) {
  const cache = new InMemoryCache({ typePolicies: { Team: { fields: { cards: relayStylePagination(["filter", "sort"]) } } } });
  return new ApolloClient({ link, cache });
}

function watch(client, id) {
  return observed((observer) => client.subscribe({ query: BOARD, variables: { id } }).subscribe(observer));
}

async function cacheKeepsViewerAndUserApart(client) {
  const me = { query: ME, variables: { id: fox.id } };
  await client.query(me);
  await client.mutate({ mutation: RENAME, variables: { name: "Mr Fox" } });
  assert.deepEqual(client.readQuery(me), {
    viewer: { __typename: "Viewer", id: fox.id, displayName: "Mr Fox", email: `${fox.username}@example.com` },
    node: { __typename: "User", id: fox.id, username: fox.username },
  });
}

async function cacheJoinsPages(client) {
  const cards = () => client.readQuery({ query: CARDS, variables: { id: fox.teamId } }).team.cards;
  await client.query({ query: CARDS, variables: { id: fox.teamId } });
  assert.equal(cards().edges.length, 10);
  while (cards().pageInfo.hasNextPage) {
    const variables = { id: fox.teamId, after: cards().pageInfo.endCursor };
    await client.query({ query: CARDS, variables, fetchPolicy: "network-only" });
  }
  const ids = cards().edges.map((edge) => edge.node.id);
  assert(ids.length > 10);
  assert.deepEqual(ids, await cardIdsOf(fox));
}

async function subscriptionUpdatesTheCacheAndCompletes(client) {
  const id = await startGame(fox);
  await client.query({ query: GAME, variables: { id } });
  const next = watch(client, id);
  assert.equal((await next()).data.gameState.status, "ACTIVE");
  await concede(id, fox);
  assert.equal((await next()).data.gameState.status, "COMPLETED");
  assert.equal(await next(), COMPLETE);
  assert.equal(client.readQuery({ query: GAME, variables: { id } }).game.status, "COMPLETED");
}

async function refusedSubscriptionGivesItsCode(client, errorClass) {
  const next = watch(client, "none");
  const { error } = await next();
  assert(errorClass.is(error), error);
  assert.equal(error.errors[0].extensions.code, "BAD_USER_INPUT");
  assert.equal(await next(), COMPLETE);
}

async function signOutEndsAMultipartSubscriptionWithAnError(client) {
  const next = watch(client, await startGame(fox));
  assert.equal((await next()).data.gameState.status, "ACTIVE");
  await mutate("accountSignOut", { refreshToken: fox.refreshToken });
  const { error } = await next();
  assert(CombinedProtocolErrors.is(error), error);
  assert.equal(error.errors[0].extensions.code, "UNAVAILABLE");
  assert.equal(await next(), COMPLETE);
}

const overHttp = clientWith(httpLink);
await cacheKeepsViewerAndUserApart(overHttp);
await cacheJoinsPages(overHttp);
await subscriptionUpdatesTheCacheAndCompletes(overHttp);
await refusedSubscriptionGivesItsCode(overHttp, CombinedProtocolErrors);

const socket = createClient({ url: socketUrl, connectionParams: fox.headers });
const isSubscription = ({ operationType }) => operationType === "subscription";
const overSocket = clientWith(ApolloLink.split(isSubscription, new GraphQLWsLink(socket), httpLink));
await subscriptionUpdatesTheCacheAndCompletes(overSocket);
await refusedSubscriptionGivesItsCode(overSocket, CombinedGraphQLErrors);
await socket.dispose();

await signOutEndsAMultipartSubscriptionWithAnError(overHttp);
console.log("works");
