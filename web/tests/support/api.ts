// Sets scenes up through the public API.
import { expect } from "@playwright/test";

export const PASSWORD = "a long password";
let users = 0;

export async function ask(server, query, variables = {}, token = undefined) {
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  const reply = await fetch(`${server.url}/graphql`, {
    method: "POST",
    headers,
    body: JSON.stringify({ query, variables }),
  });
  const { data, errors } = await reply.json();
  expect(errors).toBeUndefined();
  return data;
}

async function mutate(server, token, name, input, fields = "") {
  const type = `${name[0].toUpperCase()}${name.slice(1)}Input`;
  const data = await ask(
    server,
    `mutation ($input: ${type}!) { ${name}(input: $input) { ${fields} userErrors { message } } }`,
    { input },
    token,
  );
  expect(data[name].userErrors).toEqual([]);
  return data[name];
}

export async function register(server, teamName, league = "dynasty") {
  const username = `manager${++users}`;
  const input = { username, email: `${username}@example.com`, password: PASSWORD, teamName, league };
  const { session } = await mutate(
    server,
    undefined,
    "accountRegister",
    input,
    "session { accessToken refreshToken viewer { id teams { id league { id } decks { id } } } }",
  );
  const [team] = session.viewer.teams;
  const user = {
    username,
    session,
    teamId: team.id,
    leagueId: team.league.id,
    deckId: team.decks[0].id,
    ask: (query, variables) => ask(server, query, variables, session.accessToken),
    mutate: (name, input, fields) => mutate(server, session.accessToken, name, input, fields),
    async signInAgain() {
      const login = { login: username, password: PASSWORD };
      const signedIn = await mutate(server, undefined, "accountSignIn", login, "session { accessToken refreshToken }");
      Object.assign(session, signedIn.session);
    },
    async openPack(kind = "STANDARD") {
      const { pack } = await user.mutate("packBuy", { teamId: team.id, kind }, "pack { id }");
      return (await user.mutate("packOpen", { packId: pack.id }, "cards { id template { name } }")).cards;
    },
    async createGame(input) {
      return (await user.mutate("gameCreate", { deckId: user.deckId, ...input }, "game { id }")).game.id;
    },
  };
  // Its notes would stand between other tests and what they press. `daily.spec.ts` turns it back on.
  await user.mutate("tutorialSet", { action: "SKIP" });
  return user;
}

/** Buys packs, with an admin's coins, until the team has three of one card. */
export async function collectTriple(server, user) {
  await server.command("admin", "grant", user.username);
  await user.mutate("coinsGrant", { teamId: user.teamId, amount: 100_000, reason: "to craft" });
  const query = "query ($id: ID!) { team(id: $id) { craftable { totalCount } } }";
  while (!(await user.ask(query, { id: user.teamId })).team.craftable.totalCount) {
    for (let pack = 0; pack < 10; pack++) await user.openPack();
  }
}

/** Takes the plain choice for whichever of `sides` is asked, until `isDone` says so of the game. */
export async function playUntil(gameId, sides, isDone) {
  const fields = "{ inning runners { base } decision { id side kind options { id kind label } } }";
  let { game } = await sides.HOME.ask(`query ($gameId: ID!) { game(id: $gameId) ${fields} }`, { gameId });
  while (game.decision && !isDone(game)) {
    const input = { gameId, decisionId: game.decision.id, optionId: game.decision.options[0].id };
    ({ game } = await sides[game.decision.side].mutate("gameDecide", input, `game ${fields}`));
  }
  return game;
}

export async function eventsOf(server, id) {
  const query = `query ($id: ID!, $after: String) { game(id: $id) { events(first: 100, after: $after) {
    nodes { __typename commentary ... on DecisionMade { decidedBy } ... on PlayMade { play { broadcast } } }
    pageInfo { hasNextPage endCursor } } } }`;
  const events = [];
  for (let page = { hasNextPage: true }; page.hasNextPage;) {
    const { game } = await ask(server, query, { id, after: page.endCursor });
    events.push(...game.events.nodes);
    page = game.events.pageInfo;
  }
  return events;
}
