// Runs examples/bot.ts through a challenge, a stale decision, a lost connection and the loss of its token.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { startProxy } from "./bot-proxy";
import { mutate, query, register, socketUrl } from "./fixtures";

const GAME = `query ($id: ID!) {
  game(id: $id) { status decision { id options { id isDefault winProbability } } }
}`;

const owner = await register();
const rival = await register();
const tokenInput = { name: "bot", playsForTeamId: owner.teamId };
const { created } = await mutate("apiTokenCreate", tokenInput, "created { secret token { id } }", owner);

const proxy = await startProxy(socketUrl);
const env = { ...process.env, DUGOUT_URL: proxy.url, DUGOUT_TOKEN: created.secret };
const bot = spawn(process.execPath, ["--import", "tsx", "examples/bot.ts"], { env });
process.on("exit", () => bot.kill());
// The bot retries for ever, so this script must give up before it is killed and leaves the bot behind.
setTimeout(() => assert.fail("the bot's test does not end"), 150_000).unref();
const log = createInterface({ input: bot.stdout })[Symbol.asyncIterator]();
const exit = Promise.all([once(bot, "exit"), text(bot.stderr)]);

const readGame = async (id) => (await query(GAME, { id }, owner)).game;

async function nextLine() {
  const { value, done } = await log.next();
  if (done) assert.fail(`the bot has stopped: ${await exit}`);
  return value;
}

/** The rival is never asked, so every turn is the bot's. */
async function challenge() {
  const input = { deckId: rival.deckId, opponentTeamId: owner.teamId, mode: "LIVE", standingOrders: "NEVER" };
  const { game } = await mutate("gameCreate", input, "game { id }", rival);
  await mutate("gameReady", { gameId: game.id }, "", rival);
  return game.id;
}

async function optionsOf(answer) {
  const { decision } = await readGame(answer.input.gameId);
  assert.equal(decision.id, answer.input.decisionId);
  return decision.options;
}

/** Lets answers through until the bot answers a decision with several options, which it sees as `editOptions` leaves them. */
async function playOn(answer, editOptions = (options) => options) {
  proxy.editOptions = editOptions;
  answer.release();
  assert.equal(await nextLine(), `${answer.input.gameId} gameDecide OK`);
  const next = await proxy.nextAnswer();
  next.options = await optionsOf(next);
  return next.options.length > 1 ? next : playOn(next, editOptions);
}

const chosenBy = (answer) => answer.options.find((option) => option.id === answer.input.optionId);

async function takesTheBestChanceOrElseTheDefault(answer) {
  const real = await playOn(answer);
  const best = Math.max(...real.options.map((option) => option.winProbability));
  assert(best > 0);
  assert.equal(chosenBy(real).winProbability, best);

  // The best is often the default, which comes first, so these two turns are rigged to tell them apart.
  const favourLast = (options) => options.map((option, index) => ({ ...option, winProbability: index / options.length }));
  const rigged = await playOn(real, favourLast);
  assert.equal(chosenBy(rigged), rigged.options.at(-1));

  const hideChances = (options) => options.map((option) => ({ ...option, winProbability: null })).reverse();
  const hidden = await playOn(rigged, hideChances);
  assert(chosenBy(hidden).isDefault);
  return playOn(hidden);
}

async function goesOnAfterAStaleDecision(answer) {
  // The same option would count as a harmless repeat.
  const other = answer.options.find((option) => option !== chosenBy(answer));
  await mutate("gameDecide", { ...answer.input, optionId: other.id }, "", owner);
  answer.release();
  assert.equal(await nextLine(), `${answer.input.gameId} gameDecide STALE_DECISION`);
  return proxy.nextAnswer();
}

async function answersAgainAfterALostConnection(lost) {
  proxy.cut();
  const again = await proxy.nextAnswer();
  assert.deepEqual(again.input, lost.input);
  return playOn(again);
}

/** The computer plays the rest, since the chances of a whole game take long in an unoptimised build. */
async function finish(answer) {
  const { gameId } = answer.input;
  await mutate("gameStandingOrdersSet", { gameId, standingOrders: "NEVER" }, "", owner);
  answer.release();
  assert.match(await nextLine(), / gameDecide /);
  assert.equal((await readGame(gameId)).status, "COMPLETED");
}

async function declinesWithoutAValidDeck() {
  await mutate("deckDelete", { deckId: owner.deckId }, "", owner);
  const input = { deckId: rival.deckId, opponentTeamId: owner.teamId, mode: "ASYNC" };
  const { game } = await mutate("gameCreate", input, "game { id }", rival);
  assert.equal(await nextLine(), `${game.id} gameDecline OK`);
}

async function stopsWhenItsTokenIsRevoked() {
  await mutate("apiTokenRevoke", { tokenId: created.token.id }, "", owner);
  const [[code], errors] = await exit;
  assert.equal(code, 1);
  assert.match(errors, /Error: The server has refused DUGOUT_TOKEN/);
}

await mutate("teamStandingOrdersSet", { teamId: owner.teamId, mode: "LIVE", standingOrders: "ALWAYS" }, "", owner);
const gameId = await challenge();
assert.equal(await nextLine(), `${gameId} gameAccept OK`);
assert.equal(await nextLine(), `${gameId} gameReady OK`);
let answer = await proxy.nextAnswer();
answer = await takesTheBestChanceOrElseTheDefault(answer);
answer = await goesOnAfterAStaleDecision(answer);
answer = await answersAgainAfterALostConnection(answer);
await finish(answer);
await declinesWithoutAValidDeck();
await stopsWhenItsTokenIsRevoked();
proxy.close();
console.log("works");
