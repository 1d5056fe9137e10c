// urql with Graphcache, and its subscriptions both over a socket and by its own fetch.
import assert from "node:assert/strict";
import { Client, fetchExchange, gql, subscriptionExchange } from "@urql/core";
import { cacheExchange } from "@urql/exchange-graphcache";
import { relayPagination } from "@urql/exchange-graphcache/extras";
import { createClient } from "graphql-ws";
import WebSocket from "ws";
import { cardIdsOf, concede, register, socketUrl, startGame, url } from "./fixtures";
import { observed } from "./observed";

const ME = gql`query Me($id: ID!) { viewer { id displayName email } node(id: $id) { __typename id ... on User { username } } }`;
const RENAME = gql`mutation Rename($name: String!) { displayNameSet(input: { displayName: $name }) { viewer { id displayName } } }`;
const CARDS = gql`query Cards($id: ID!, $after: String) {
  team(id: $id) { id cards(first: 10, after: $after) { edges { cursor node { id } } pageInfo { hasNextPage endCursor } } }
}`;
const GAME = gql`query Game($id: ID!) { game(id: $id) { id status } }`;
const BOARD = gql`subscription Board($id: ID!) { gameState(gameId: $id) { id status } }`;
const FROM_CACHE = { requestPolicy: "cache-only" };

const fox = await register();

function clientWith(exchanges, options = {}) {
  const cache = cacheExchange({ resolvers: { Team: { cards: relayPagination() } } });
  return new Client({ url, fetchOptions: { headers: fox.headers }, exchanges: [cache, ...exchanges], ...options });
}

function watch(client, id) {
  return observed((observer) => client.subscription(BOARD, { id }).subscribe(observer.next));
}

async function cacheKeepsViewerAndUserApart(client) {
  await client.query(ME, { id: fox.id });
  await client.mutation(RENAME, { name: "Mr Fox" });
  const { viewer, node } = (await client.query(ME, { id: fox.id }, FROM_CACHE)).data;
  assert.deepEqual([viewer.id, viewer.displayName, viewer.email], [fox.id, "Mr Fox", `${fox.username}@example.com`]);
  assert.deepEqual([node.__typename, node.id, node.username], ["User", fox.id, fox.username]);
}

async function cacheJoinsPages(client) {
  const cardsAfter = async (after) => (await client.query(CARDS, { id: fox.teamId, after })).data.team.cards;
  let cards = await cardsAfter(null);
  assert.equal(cards.edges.length, 10);
  while (cards.pageInfo.hasNextPage) cards = await cardsAfter(cards.pageInfo.endCursor);
  const ids = cards.edges.map((edge) => edge.node.id);
  assert(ids.length > 10);
  assert.deepEqual(ids, await cardIdsOf(fox));
}

async function subscriptionUpdatesTheCacheAndCompletes(client) {
  const id = await startGame(fox);
  await client.query(GAME, { id });
  const next = watch(client, id);
  assert.equal((await next()).data.gameState.status, "ACTIVE");
  await concede(id, fox);
  assert.equal((await next()).data.gameState.status, "COMPLETED");
  assert.equal((await next()).hasNext, false);
  assert.equal((await client.query(GAME, { id }, FROM_CACHE)).data.game.status, "COMPLETED");
}

async function refusedSubscriptionGivesItsCode(client) {
  const { error } = await watch(client, "none")();
  assert.equal(error.graphQLErrors[0]?.extensions.code, "BAD_USER_INPUT", error);
}

const socket = createClient({ url: socketUrl, webSocketImpl: WebSocket, connectionParams: fox.headers });
const socketExchange = subscriptionExchange({
  forwardSubscription: (request) => ({
    subscribe: (sink) => ({ unsubscribe: socket.subscribe({ ...request, query: request.query ?? "" }, sink) }),
  }),
});
const overSocket = clientWith([fetchExchange, socketExchange]);
await cacheKeepsViewerAndUserApart(overSocket);
await cacheJoinsPages(overSocket);

for (const client of [overSocket, clientWith([fetchExchange], { fetchSubscriptions: true })]) {
  await subscriptionUpdatesTheCacheAndCompletes(client);
  await refusedSubscriptionGivesItsCode(client);
}
await socket.dispose();
console.log("works");
