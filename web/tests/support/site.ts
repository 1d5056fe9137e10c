// The pages of a league's site, and the games and seasons that fill them.
import { register } from "./api";
import { expect } from "./fixtures";

/** Every visit sends these, whatever its page. */
const STARTUP_QUERIES = ["Site"];

export const table = (page, name) => page.getByRole("table", { name, exact: true });
export const rowsOf = (page, name) => table(page, name).locator("tbody tr");

/** Opens `path`, and gives the page with the names of the operations that it sends, which grow as it sends more. */
export async function visitCounting(visit, path, options) {
  const page = await visit("about:blank", options);
  const operations = [];
  page.on("request", (request) => {
    const name = request.method() === "POST" && request.postDataJSON().operationName;
    if (name && !STARTUP_QUERIES.includes(name)) operations.push(name);
  });
  await page.goto(path);
  return { page, operations };
}

/** Gives the text of one column of a table, from the top down. */
export function columnOf(page, tableName, heading) {
  return table(page, tableName).evaluate((element, wanted) => {
    const index = [...element.tHead.rows[0].cells].findIndex((cell) => cell.textContent.trim() === wanted);
    return [...element.tBodies[0].rows].map((row) => row.cells[index]?.textContent.trim());
  }, heading);
}

/** Starts a public game between two new teams, in which every decision waits for its manager. */
export async function startGame(server, homeName, awayName) {
  const home = await register(server, homeName);
  const away = await register(server, awayName);
  const gameId = await home.createGame({ mode: "ASYNC", opponentTeamId: away.teamId, standingOrders: "ALWAYS" });
  await away.mutate("gameAccept", { gameId, deckId: away.deckId, standingOrders: "ALWAYS" });

  async function state() {
    const fields = "inning half outs tension score { home away } runners { base } recap { headline }";
    return (await home.ask(`query ($gameId: ID!) { game(id: $gameId) { ${fields} } }`, { gameId })).game;
  }
  return { gameId, sides: { HOME: home, AWAY: away }, state };
}

/** Simulates a franchise's season up to `until`, and waits for that. */
export async function simulate(league, competitionId, until) {
  await league.founder.mutate("seasonSimulate", { competitionId, until });
  async function isDone() {
    const { competition } = await league.founder.ask(`{ competition(id: "${competitionId}") { status isSimulating } }`);
    return until === "END" ? competition.status === "COMPLETED" : !competition.isSimulating;
  }
  await expect.poll(isDone, { timeout: 120_000, intervals: [250] }).toBe(true);
}
