// Founds leagues for a test, and checks a screen at every size.
import { expect } from "@playwright/test";
import { PASSWORD, ask, register } from "./api";
import { audit } from "./audit";
import { SMALL_PHONES, atEachSize, expectLegible } from "./fit";
import { DESKTOP, button } from "./fixtures";
import { Server } from "./server";

export const title = (page) => page.getByRole("heading", { level: 1 });
export const field = (scope, label) => scope.getByLabel(label, { exact: true });

/** Opens a folded part, such as a group of rules. */
export const unfold = (page, name) =>
  page
    .locator("summary")
    .filter({ has: page.getByText(name, { exact: true }) })
    .click();

/** Audits a phone's page at its own size, on the smallest phones and on a desktop. */
export async function auditEverywhere(page, name) {
  await audit(page, name);
  await atEachSize(page, SMALL_PHONES, () => expectLegible(page, name));
  await atEachSize(page, [DESKTOP.viewport], async () => {
    await audit(page, name);
    await expectLegible(page, name);
  });
}

export async function makeAccount(page, username) {
  await expect(title(page)).toHaveText("Make an account");
  await page.getByLabel("Username", { exact: true }).fill(username);
  await page.getByLabel("Email").fill(`${username}@example.com`);
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Make my account").tap();
}

/** Asks as whoever is signed in on the page. */
export async function askAs(page, server, query, variables = {}) {
  const { accessToken } = JSON.parse(await page.evaluate(() => localStorage.getItem("dugout.session")));
  return ask(server, query, variables, accessToken);
}

/** A new user founds a league, which is a franchise of four teams unless `input` says otherwise. */
export async function foundLeague(server, name, input = {}) {
  const founder = await register(server, "Elsewhere");
  await founder.mutate("leagueLeave", { leagueId: founder.leagueId });
  const { league } = await founder.mutate(
    "leagueFound",
    { name, kind: "FRANCHISE", teams: 4, teamName: "Founders", ...input },
    "league { id slug joinUrl viewerTeam { id } }",
  );
  return { ...league, founder };
}

/** A new user joins by the league's link. */
export async function joinLeague(server, league, teamName) {
  const user = await register(server, "Elsewhere");
  const code = new URL(league.joinUrl).hash.replace("#code=", "");
  const { team } = await user.mutate("leagueJoin", { leagueId: league.id, code, teamName }, "team { id }");
  return Object.assign(user, { teamId: team.id });
}

/** Gives a league's settings by their keys. */
export async function settingsOf(server, slug) {
  const query = "query ($slug: String!) { league(slug: $slug) { settings { settings { key value } } } }";
  const { league } = await ask(server, query, { slug });
  const settings = league.settings.flatMap((group) => group.settings);
  return Object.fromEntries(settings.map(({ key, value }) => [key, value]));
}

/** Starts a server, and gives it with the link that it prints for its first admin. */
export async function startWithAdminLink(settings) {
  const server = new Server(settings);
  const starting = server.start();
  let printed = "";
  server.process.stdout.on("data", (text) => (printed += text));
  await starting;
  const adminLink = () => /(http:\S+first-admin\S+)\n/.exec(printed)?.[1];
  await expect.poll(adminLink).toBeDefined();
  return { server, adminLink: adminLink() };
}
