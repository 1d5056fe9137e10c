// A bot that accepts every challenge to its team, and takes the option with the best chance of winning.
// Usage: DUGOUT_TOKEN=dugout_bot_... [DUGOUT_URL=http://HOST:PORT/graphql] npm run bot -w examples
import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { createClient } from "graphql-ws";
import WebSocket from "ws";

const TOKEN_REFUSED = 4403;
const TURNS = `subscription {
  turnsWaiting {
    id status viewerSide
    home { hasAccepted }
    away { hasAccepted }
    decision { id options { id isDefault winProbability } }
  }
}`;

interface Option {
  id: string;
  isDefault: boolean;
  winProbability: number | null;
}

interface Game {
  id: string;
  status: string;
  viewerSide: "HOME" | "AWAY";
  home: { hasAccepted: boolean };
  away: { hasAccepted: boolean };
  decision: { id: string; options: Option[] } | null;
}

interface Team {
  decks: { id: string; isValid: boolean }[];
}

const url = process.env.DUGOUT_URL ?? "http://127.0.0.1:4000/graphql";
const token = process.env.DUGOUT_TOKEN;
if (!token) throw new Error("Set DUGOUT_TOKEN to the secret of a bot's token.");

const client = createClient({
  url: url.replace(/^http/, "ws"),
  webSocketImpl: WebSocket,
  connectionParams: { authorization: `Bearer ${token}` },
  // A ping is what reveals a connection that has died in silence.
  keepAlive: 10_000,
  // The loop at the end of this file retries after every kind of failure.
  retryAttempts: 0,
});

async function ask<T>(query: string, variables: Record<string, unknown> = {}): Promise<T> {
  for await (const { data, errors } of client.iterate<T>({ query, variables })) {
    if (errors) throw errors;
    if (data) return data;
  }
  throw new Error("The server gave no result.");
}

/** A refusal, such as STALE_DECISION, is only logged, since the game comes again with its next turn. */
async function mutate(name: string, input: { gameId: string; [field: string]: string }): Promise<void> {
  const type = `${name.replace("game", "Game")}Input`;
  const query = `mutation ($input: ${type}!) { result: ${name}(input: $input) { userErrors { code } } }`;
  const { result } = await ask<{ result: { userErrors: { code: string }[] } }>(query, { input });
  console.log(input.gameId, name, result.userErrors[0]?.code ?? "OK");
}

/** This is the strategy. A league may hide the chances of a ranked game, and then the default stands. */
function choose(options: Option[]): Option {
  const chance = (option: Option) => option.winProbability ?? Number(option.isDefault);
  return options.reduce((best, option) => (chance(option) > chance(best) ? option : best));
}

async function enterLobby(game: Game): Promise<void> {
  const side = game.viewerSide === "HOME" ? game.home : game.away;
  if (!side.hasAccepted) {
    // A bot's token sees only the team that it plays for.
    const { viewer } = await ask<{ viewer: { teams: Team[] } }>("{ viewer { teams { decks { id isValid } } } }");
    const deck = viewer.teams[0]?.decks.find((deck) => deck.isValid);
    if (!deck) return mutate("gameDecline", { gameId: game.id });
    await mutate("gameAccept", { gameId: game.id, deckId: deck.id, nonce: randomUUID() });
  }
  await mutate("gameReady", { gameId: game.id });
}

async function takeTurns(): Promise<void> {
  for await (const { data, errors } of client.iterate<{ turnsWaiting: Game }>({ query: TURNS })) {
    if (!data) throw errors;
    const game = data.turnsWaiting;
    if (game.status === "PENDING") await enterLobby(game);
    if (!game.decision) continue;
    const option = choose(game.decision.options);
    await mutate("gameDecide", { gameId: game.id, decisionId: game.decision.id, optionId: option.id });
  }
}

// A new subscription starts with every game that waits, so no turn is lost in between.
for (;;) {
  try {
    await takeTurns();
  } catch (error) {
    const { code, message } = error as { code?: number; message?: string };
    if (code === TOKEN_REFUSED) throw new Error("The server has refused DUGOUT_TOKEN.");
    console.error("Trying again after a failure:", code ?? message ?? error);
  }
  await setTimeout(1000);
}
