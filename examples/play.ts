// Registers two managers, has them play a game, and prints it as a spectator sees it.
// Usage: npm run play -w examples [-- ws://HOST:PORT/graphql]
import { randomUUID } from "node:crypto";
import { type Client, createClient } from "graphql-ws";
import WebSocket from "ws";

const url = process.argv[2] ?? "ws://127.0.0.1:4000/graphql";
const ERRORS = "userErrors { code message }";

interface Manager {
  client: Client;
  teamId: string;
  deckId: string;
}

interface Turn {
  viewerSide: string;
  decision: { id: string; side: string; options: { id: string; isDefault: boolean }[] } | null;
}

function connect(accessToken?: string): Client {
  const connectionParams = accessToken ? { authorization: `Bearer ${accessToken}` } : {};
  // Keeps the socket open between one operation and the next.
  return createClient({ url, webSocketImpl: WebSocket, connectionParams, lazyCloseTimeout: 500 });
}

/** Each result of an operation that has one top-level field. */
async function* results<T>(client: Client, query: string, variables: Record<string, unknown> = {}): AsyncGenerator<T> {
  for await (const { data, errors } of client.iterate({ query, variables })) {
    const result = Object.values(data ?? {})[0] as { userErrors?: unknown[] } | undefined;
    if (errors ?? result?.userErrors?.length) throw new Error(JSON.stringify(errors ?? result?.userErrors));
    yield result as T;
  }
}

async function ask<T>(client: Client, query: string, input?: object): Promise<T> {
  for await (const result of results<T>(client, query, { input })) return result;
  throw new Error("the server gave no result");
}

async function register(teamName: string): Promise<Manager> {
  const username = `manager_${randomUUID().slice(0, 8)}`;
  const { session } = await ask<{ session: { accessToken: string } }>(
    connect(),
    `mutation ($input: AccountRegisterInput!) { accountRegister(input: $input) { session { accessToken } ${ERRORS} } }`,
    { username, email: `${username}@example.com`, password: randomUUID(), teamName },
  );
  const client = connect(session.accessToken);
  const { teams } = await ask<{ teams: [{ id: string; decks: [{ id: string }] }] }>(client, "{ viewer { teams { id decks { id } } } }");
  return { client, teamId: teams[0].id, deckId: teams[0].decks[0].id };
}

/** Takes the plain choice whenever it is this manager's turn. */
async function manage({ client }: Manager, gameId: string): Promise<void> {
  await ask(client, `mutation ($input: GameReadyInput!) { gameReady(input: $input) { ${ERRORS} } }`, { gameId, nonce: randomUUID() });
  const board = "subscription ($gameId: ID!) { gameState(gameId: $gameId) { viewerSide decision { id side options { id isDefault } } } }";
  for await (const { viewerSide, decision } of results<Turn>(client, board, { gameId })) {
    if (decision?.side !== viewerSide) continue;
    const input = { gameId, decisionId: decision.id, optionId: decision.options.find((option) => option.isDefault)?.id };
    await ask(client, `mutation ($input: GameDecideInput!) { gameDecide(input: $input) { ${ERRORS} } }`, input);
  }
}

/** A public game needs no login. The stream ends with the game. */
async function watch(gameId: string): Promise<void> {
  const events = "subscription ($gameId: ID!) { gameEvents(gameId: $gameId) { __typename commentary } }";
  for await (const event of results<{ __typename: string; commentary: string }>(connect(), events, { gameId })) {
    if (event.__typename === "PlayMade") console.log(`  ${event.commentary}`);
    if (["HalfStarted", "GameEnded"].includes(event.__typename)) console.log(event.commentary);
  }
}

const [home, away] = await Promise.all([register("Foxes"), register("Owls")]);
const { game } = await ask<{ game: { id: string } }>(
  home.client,
  `mutation ($input: GameCreateInput!) { gameCreate(input: $input) { game { id } ${ERRORS} } }`,
  { deckId: home.deckId, opponentTeamId: away.teamId, mode: "LIVE", visibility: "PUBLIC" },
);
await ask(away.client, `mutation ($input: GameAcceptInput!) { gameAccept(input: $input) { ${ERRORS} } }`, { gameId: game.id, deckId: away.deckId });
await Promise.all([watch(game.id), manage(home, game.id), manage(away, game.id)]);
console.log(`Check the dice with: dugout verify ${game.id}`);
