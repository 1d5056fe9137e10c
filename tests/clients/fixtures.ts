// Makes users and games over plain HTTP, for the tests of other clients.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";

export const url = process.argv[2];
export const socketUrl = url.replace(/^http/, "ws");

export async function query(document, variables = {}, user = undefined) {
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json", ...user?.headers },
    body: JSON.stringify({ query: document, variables }),
  });
  const { data, errors } = await response.json();
  assert.deepEqual(errors, undefined);
  return data;
}

export async function mutate(name, input, fields = "", user = undefined) {
  const type = `${name[0].toUpperCase()}${name.slice(1)}Input`;
  const document = `mutation ($input: ${type}!) { ${name}(input: $input) { ${fields} userErrors { code message } } }`;
  const payload = (await query(document, { input }, user))[name];
  assert.deepEqual(payload.userErrors, []);
  return payload;
}

export async function register() {
  const username = `fox_${randomUUID().slice(0, 8)}`;
  const input = { username, email: `${username}@example.com`, password: randomUUID() };
  const fields = "session { accessToken refreshToken viewer { id teams { id decks { id } } } }";
  const { session } = await mutate("accountRegister", input, fields);
  const [team] = session.viewer.teams;
  return {
    id: session.viewer.id,
    username,
    teamId: team.id,
    deckId: team.decks[0].id,
    refreshToken: session.refreshToken,
    headers: { authorization: `Bearer ${session.accessToken}` },
  };
}

/** The game is private, so that only a client that has sent its token can follow it. */
export async function startGame(user) {
  const input = { deckId: user.deckId, mode: "VS_AI", visibility: "PRIVATE" };
  const { game } = await mutate("gameCreate", input, "game { id }", user);
  return game.id;
}

export async function concede(gameId, user) {
  await mutate("gameConcede", { gameId }, "", user);
}

/** Gives the ids of the team's cards from one page, to check a client's paging by. */
export async function cardIdsOf(user) {
  const document = "query ($id: ID!) { team(id: $id) { cards(first: 100) { nodes { id } } } }";
  const { team } = await query(document, { id: user.teamId }, user);
  return team.cards.nodes.map((card) => card.id);
}
