// The stock graphql-ws and graphql-sse clients watch a private game, through a sign-out and to its end.
import assert from "node:assert/strict";
import * as sse from "graphql-sse";
import * as ws from "graphql-ws";
import WebSocket from "ws";

const url = process.argv[2];

async function mutate(name, input, fields, session) {
  const type = `${name[0].toUpperCase()}${name.slice(1)}Input`;
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json", authorization: `Bearer ${session?.accessToken}` },
    body: JSON.stringify({ query: `mutation ($input: ${type}!) { ${name}(input: $input) { ${fields} } }`, variables: { input } }),
  });
  return (await response.json()).data[name];
}

const SESSION = "session { accessToken refreshToken viewer { teams { decks { id } } } }";
const password = "correct horse battery";
await mutate("accountRegister", { email: "fox@example.com", username: "fox", password }, SESSION);
const signIn = async () => (await mutate("accountSignIn", { login: "fox", password }, SESSION)).session;

let session;
const credentials = () => ({ authorization: `Bearer ${session.accessToken}` });
const closeCodes = [];
const clients = [
  ws.createClient({
    url: url.replace("http", "ws"),
    webSocketImpl: WebSocket,
    connectionParams: credentials,
    retryWait: async () => {},
    on: { closed: (event) => closeCodes.push(event.code) },
  }),
  sse.createClient({ url, headers: credentials, retry: async () => {} }),
];

for (const client of clients) {
  session = await signIn();
  const input = { deckId: session.viewer.teams[0].decks[0].id, mode: "VS_AI", visibility: "PRIVATE" };
  const { game } = await mutate("gameCreate", input, "game { id }", session);
  const states = client.iterate({ query: `subscription { gameState(gameId: "${game.id}") { status } }` });
  const status = async () => (await states.next()).value?.data.gameState.status;
  assert.equal(await status(), "ACTIVE");

  // The server drops the connection, and the client comes back with the new token.
  const { refreshToken } = session;
  session = await signIn();
  await mutate("accountSignOut", { refreshToken }, "isSignedOut");
  assert.equal(await status(), "ACTIVE");

  await mutate("gameConcede", { gameId: game.id }, "game { id }", session);
  assert.deepEqual([await status(), await status()], ["COMPLETED", undefined]);

  const only = async (query) => {
    const results = [];
    for await (const result of client.iterate({ query })) results.push(result);
    return results;
  };
  assert.deepEqual(await only("{ viewer { username } }"), [{ data: { viewer: { username: "fox" } } }]);
  const errors = await only("subscription { nonsense }").then(([result]) => result.errors, (errors) => errors);
  assert.equal(errors[0].extensions.code, "BAD_REQUEST");
  await client.dispose();
}
assert.equal(closeCodes[0], 4403);
console.log("works");
