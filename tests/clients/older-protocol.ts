// subscriptions-transport-ws, the client of the older `graphql-ws` protocol.
import assert from "node:assert/strict";
import { SubscriptionClient } from "subscriptions-transport-ws";
import WebSocket from "ws";
import { concede, register, socketUrl, startGame } from "./fixtures";
import { COMPLETE, observed } from "./observed";

const RENAME = 'mutation { displayNameSet(input: { displayName: "Mr Fox" }) { viewer { displayName } } }';
const BOARD = "subscription ($id: ID!) { gameState(gameId: $id) { status } }";

const fox = await register();
const client = new SubscriptionClient(socketUrl, { connectionParams: fox.headers }, WebSocket);
const request = (query, variables = {}) => observed((observer) => client.request({ query, variables }).subscribe(observer));

const viewer = request("{ viewer { username } }");
assert.deepEqual(await viewer(), { data: { viewer: { username: fox.username } } });
assert.equal(await viewer(), COMPLETE);
assert.equal((await request(RENAME)()).data.displayNameSet.viewer.displayName, "Mr Fox");

const id = await startGame(fox);
const board = request(BOARD, { id });
assert.equal((await board()).data.gameState.status, "ACTIVE");
await concede(id, fox);
assert.equal((await board()).data.gameState.status, "COMPLETED");
assert.equal(await board(), COMPLETE);

const hasCode = (code) => (error) => error.extensions.code === code;
await assert.rejects(request("{ nonsense }"), hasCode("BAD_REQUEST"));
await assert.rejects(request(BOARD, { id: "none" }), hasCode("BAD_USER_INPUT"));
client.close();

const refusal = await new Promise((connectionCallback) => {
  new SubscriptionClient(socketUrl, { connectionParams: { authorization: "Bearer nonsense" }, connectionCallback }, WebSocket);
});
assert.equal(refusal.message, "Forbidden");
console.log("works");
