// Leagues of a test's own, on a server that may call the example of a league's service.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { playUntil, register } from "./api";
import { ROOT, Server } from "./server";

export const LEAGUE_KEY = "the-league-key";
/** Where the example says that its images are. The browser is given them, and never calls it. */
const IMAGE_HOST = "cards.example";
const ROWS = ["1-4 Strikeout", "5-9 Ground ball", "10-12 Fly ball", "13-17 Single", "18-20 Home run"];
const IMAGE = `<svg xmlns="http://www.w3.org/2000/svg" width="500" height="700"><path d="M0 0h500v700H0z" fill="wheat"/>
  ${ROWS.map((row, index) => `<text x="40" y="${150 + 110 * index}" font-size="52">${row}</text>`).join("")}</svg>`;

let leagues = 0;

export async function startOffice() {
  const service = spawn(process.execPath, ["--import", "tsx", "examples/league-service.ts", "0"], {
    cwd: ROOT,
    env: { ...process.env, LEAGUE_KEY },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [serviceUrl] = await once(createInterface(service.stdout), "line");
  const server = await new Server({ DUGOUT_ALLOWED_HOSTS: serviceUrl, DUGOUT_IMAGE_HOSTS: IMAGE_HOST }).start();
  const admin = await register(server, "Admins");
  await server.command("admin", "grant", admin.username);

  /** Its commissioner is no admin, and has no team. `rules` are added to its file. */
  async function createLeague(name, rules = "") {
    const slug = `league-${++leagues}`;
    const source = `format = 1\nslug = "${slug}"\nname = "${name}"\ncard_set = "season-2025"\n${rules}`;
    const { league } = await admin.mutate("leagueCreate", { source }, "league { id }");
    const commissioner = await register(server, "Given up");
    await commissioner.mutate("leagueLeave", { leagueId: commissioner.leagueId });
    await server.command("admin", "grant", commissioner.username, "--commissioner-of", slug);
    return { id: league.id, slug, commissioner };
  }

  return { server, admin, serviceUrl, createLeague, close: () => Promise.all([service.kill(), server.remove()]) };
}

/** Rules under which teams come from the example service, and a card that is only an image takes four dice. */
export function serviceRules({ serviceUrl }) {
  const example = readFileSync(join(ROOT, "examples/league-service.toml"), "utf8");
  return example.slice(example.indexOf("[upstream]")).replace(/http:[^"]+/, serviceUrl);
}

export function exampleSheet(name, more = "") {
  const buffer = Buffer.from(readFileSync(join(ROOT, "examples/league", name), "utf8") + more);
  return { name, mimeType: "text/csv", buffer };
}

/** Gives a team of the service to a new user. */
export async function managerOf(office, league, upstreamId) {
  const user = await register(office.server, "Elsewhere");
  const { team } = await league.commissioner.mutate(
    "upstreamTeamSync",
    { leagueId: league.id, upstreamId },
    "team { id }",
  );
  await league.commissioner.mutate("teamManagersReplace", {
    teamId: team.id,
    usernames: [user.username],
    reason: "to play",
  });
  const { decks } = (await user.ask("query ($id: ID!) { team(id: $id) { decks { id } } }", { id: team.id })).team;
  return Object.assign(user, { teamId: team.id, deckId: decks[0].id });
}

/** A game in which the Herons, who are only images, have a man on first and dice to read. */
export async function gameToRead(office, league) {
  const [owl, heron] = [await managerOf(office, league, "1"), await managerOf(office, league, "3")];
  const gameId = await heron.createGame({ mode: "ASYNC", opponentTeamId: owl.teamId, standingOrders: "ALWAYS" });
  await owl.mutate("gameAccept", { gameId, deckId: owl.deckId, standingOrders: "ALWAYS" });
  const sides = { HOME: heron, AWAY: owl };
  const { decision } = await playUntil(
    gameId,
    sides,
    ({ decision }) => decision.kind === "DEFENCE" && decision.side === "AWAY",
  );
  const walk = decision.options.find(({ kind }) => kind === "INTENTIONAL_WALK");
  await owl.mutate("gameDecide", { gameId, decisionId: decision.id, optionId: walk.id });
  await playUntil(gameId, sides, ({ decision }) => decision.kind === "SELECT_RESULT");
  return { gameId, owl, heron };
}

export async function visitWithImages(visit, path, options) {
  const page = await visit("about:blank", options);
  await page.route(`https://${IMAGE_HOST}/**`, (route) => route.fulfill({ contentType: "image/svg+xml", body: IMAGE }));
  await page.goto(path);
  return page;
}
