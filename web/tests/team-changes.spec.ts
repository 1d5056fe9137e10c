import { PASSWORD, ask, register } from "./support/api";
import { audit } from "./support/audit";
import { DESKTOP, PHONE, button, door, expect, holdBack, link, test } from "./support/fixtures";
import { exampleSheet } from "./support/league";

const SMALL_PHONE = { ...PHONE, viewport: { width: 375, height: 740 } };
const title = (page) => page.getByRole("heading", { level: 1 });
let newcomers = 0;

async function importExample(league) {
  const files = ["teams.csv", "rosters.csv", "schedule.csv"].map((name) => ({
    name,
    contentBase64: exampleSheet(name).buffer.toString("base64"),
  }));
  const input = { leagueId: league.id, files };
  return (await league.commissioner.mutate("leagueImport", input, "report { season { id } }")).report.season.id;
}

async function fillAccount(page) {
  const username = `newcomer${++newcomers}`;
  await page.getByLabel("Username", { exact: true }).fill(username);
  await page.getByLabel("Email").fill(`${username}@example.com`);
  await page.getByLabel("Password").fill(PASSWORD);
  return username;
}

/** The slugs of the leagues in which the page's user has a team. */
async function leaguesOf(page, server) {
  const { accessToken } = JSON.parse(await page.evaluate(() => localStorage.getItem("dugout.session")));
  const { viewer } = await ask(server, "{ viewer { teams { league { slug } } } }", {}, accessToken);
  return viewer.teams.map(({ league }) => league.slug);
}

async function openSheet(page, name) {
  await button(page, name).click();
  const sheet = page.getByRole("dialog", { name, exact: true });
  await sheet.getByLabel("Reason").fill("As agreed");
  return sheet;
}

for (const device of [SMALL_PHONE, DESKTOP]) {
  const { width } = device.viewport;

  test(`a friend is warned of an imported twin, which the commissioner merges, at ${width} px`, async ({
    office,
    visit,
  }) => {
    const at = office.server;
    const league = await office.createLeague("River League");
    const season = await importExample(league);
    const desk = await visit(`/desk/${league.slug}/people`, { ...device, at, as: league.commissioner });
    const url = await desk.getByLabel("Link for new members").inputValue();

    const friend = await visit(url, { ...device, at });
    const username = await fillAccount(friend);
    await friend.getByLabel("Team name").fill("herons");
    await expect(friend.getByText("already has a team named Herons, with no manager yet")).toBeVisible();
    await audit(friend, "register-name-taken");
    await friend.getByLabel("Team name").fill("Herons");
    await button(friend, "Start my team").click();
    await expect(title(friend)).toHaveText("Herons");
    expect(await leaguesOf(friend, at)).toEqual([league.slug]);

    await desk.goto(`/competitions/${season}`);
    await expect(desk.getByRole("table", { name: "Standings" })).toContainText("Herons (no manager)");
    await audit(desk, "season-namesake");
    await desk.goto(`/desk/${league.slug}/teams`);
    await expect(button(desk, new RegExp(`^Herons \\(${username}\\)`))).toBeVisible();
    await audit(desk, "desk-namesakes");
    await button(desk, /^Herons \(no manager\)/).click();
    const twinPage = /\/teams\/team_/;
    await expect(desk).toHaveURL(twinPage);
    const twinUrl = desk.url();
    const merge = await openSheet(desk, "Merge into another");
    await button(merge, "Pick a team").click();
    await button(desk, new RegExp(`^Herons \\(${username}\\)`)).click();
    await audit(desk, "team-merge");
    await button(merge, "Merge into another").click();
    await expect(desk).not.toHaveURL(twinUrl);
    await expect(desk.getByText("Waiting for Discord user 100000000000000001")).toBeVisible();
    await expect(friend.getByRole("banner")).toContainText("2,250");
    await audit(desk, "team-powers");

    const rename = await openSheet(desk, "Rename");
    await rename.getByLabel("New name").fill("Otters");
    await expect(rename).toContainText("already has a team named Otters");
    await rename.getByLabel("New name").fill("Egrets");
    await expect(rename).not.toContainText("already has a team");
    await button(rename, "Rename").click();
    await expect(title(desk)).toHaveText("Egrets");
    await desk.goto(twinUrl);
    await expect(link(desk, "Go to Egrets")).toBeVisible();
    await audit(desk, "team-merged");
  });

  test(`a late correction is marked, with what it did not change, at ${width} px`, async ({ office, visit }) => {
    const at = office.server;
    const { id: leagueId, slug, commissioner } = await office.createLeague("Lake League", "[game]\ninnings = 1\n");
    const managers = [await register(at, "Foxes", slug), await register(at, "Owls", slug)];
    for (const { teamId, mutate } of managers)
      await mutate("teamStandingOrdersSet", { teamId, mode: "ASYNC", standingOrders: "NEVER" });
    const teamIds = managers.map(({ teamId }) => teamId);
    const season = { leagueId, name: "Spring", teamIds, meetings: 1, playoffTeams: 2, terms: { prizes: [100] } };
    const { id } = (await commissioner.mutate("seasonCreate", season, "competition { id }")).competition;
    const query = "query ($id: ID!) { competition(id: $id) { status fixtures { nodes { id game { id } } } } }";
    const read = async () => (await ask(at, query, { id })).competition;
    const gameId = (await read()).fixtures.nodes[0].game.id;
    for (const { mutate } of managers) await mutate("gameReady", { gameId });
    await expect.poll(async () => (await read()).fixtures.nodes.length).toBe(2);
    const result = { winner: "HOME", awayRuns: 0, reason: "As agreed" };
    const fixtureId = (await read()).fixtures.nodes[1].id;
    await commissioner.mutate("fixtureResultSet", { fixtureId, ...result, homeRuns: 1 });
    await expect.poll(async () => (await read()).status).toBe("COMPLETED");

    const page = await visit(`/competitions/${id}`, { ...device, at });
    await expect(page.getByRole("status", { name: "Champion" })).toBeVisible();
    await expect(page.getByRole("main")).not.toContainText(/corrected/i);
    await commissioner.mutate("fixtureResultSet", { fixtureId, ...result, homeRuns: 2 });
    await commissioner.mutate("gameResultCorrect", { gameId, ...result, homeRuns: 40 });
    const late = "after the prizes were paid, so it did not change the playoffs or the prizes";
    await expect(page.getByRole("note")).toContainText(late);
    await expect(page.getByRole("region", { name: "Bracket" })).toContainText("Corrected: game 1");
    await expect(page.getByText("Corrected", { exact: true })).toHaveCount(2);
    await audit(page, "season-corrected");
    await link(page, new RegExp(late)).click();
    await expect(page.getByRole("region", { name: "Result" })).toContainText(`The correction came ${late}.`);
    await audit(page, "game-corrected");
    await page.goto(`/teams/${teamIds[0]}`);
    await expect(link(page, /corrected/)).toHaveCount(1);
  });
}

test("a removed team's founder is told, and gets it back by the league's link", async ({ office, visit }) => {
  const at = office.server;
  const league = await office.createLeague("Hill League");
  await register(at, "Owls", league.slug);
  const fox = await register(at, "Foxes", league.slug);
  const desk = await visit(`/teams/${fox.teamId}`, { ...SMALL_PHONE, at, as: league.commissioner });
  const sheet = await openSheet(desk, "Remove from league");
  await audit(desk, "team-remove");
  await button(sheet, "Remove from league").click();
  await expect(desk.getByText("A commissioner removed this team from the league.")).toBeVisible();

  const page = await visit("/inbox", { ...SMALL_PHONE, at, as: fox });
  await expect(page.getByRole("main")).toContainText("A commissioner removed Foxes from Hill League.");
  await page.goto(`/join/${league.slug}`);
  await button(page, "Join").click();
  await page.getByLabel("Team name").fill("Owls");
  await expect(page.getByRole("dialog")).toContainText("already has a team named Owls, managed by");
  await page.getByLabel("Team name").fill("Badgers");
  await button(page, "Join the league").click();
  await expect(title(page)).toHaveText("Badgers");
  await desk.reload();
  await expect(title(desk)).toHaveText("Badgers");
});

for (const [rule, says, then] of [
  ['admission = "invitation"', "is by invitation", "To be invited"],
  ["requires_discord = true", "requires a Discord account", "must be linked to Discord"],
]) {
  test(`the link of a league that ${says} gives no team in another`, async ({ office, visit }) => {
    const at = office.server;
    const league = await office.createLeague("Closed League", `[membership]\n${rule}\n`);
    const page = await visit(`/join/${league.slug}`, { ...SMALL_PHONE, at });
    await link(page, "Have a team? Sign in").click();
    await link(page, "New here? Start a team").click();
    await expect(page.getByRole("main")).toContainText(`Closed League ${says}`);
    await fillAccount(page);
    await button(page, "Make my account").click();
    await expect(door(page, "Closed League")).toContainText(then);
    await expect(page.getByRole("banner")).toContainText("Closed League");
    await audit(page, "join-closed-league");
    expect(await leaguesOf(page, at)).toEqual([]);
  });
}

test("a GM whose team was imported registers from its season's page, and waits for that team", async ({
  office,
  visit,
}) => {
  const at = office.server;
  const league = await office.createLeague("Marsh League");
  const page = await visit(`/competitions/${await importExample(league)}`, { ...PHONE, at });
  await expect(page.getByRole("banner")).toContainText("Marsh League");
  await link(page, "Sign in").click();
  await link(page, "New here? Start a team").click();
  const username = await fillAccount(page);
  await page.getByLabel("My team is in this league already").check();
  const letScreenLoad = await holdBack(page, "**/assets/JoinScreen-*.js");
  await button(page, "Make my account").click();
  await expect(link(page, "Profile")).toBeVisible();
  letScreenLoad();
  await expect(door(page, "Marsh League")).toBeVisible();
  expect(await leaguesOf(page, at)).toEqual([]);

  const query = 'query ($slug: String!) { league(slug: $slug) { teamsNamed(name: "Pikes") { id } } }';
  const [pikes] = (await ask(at, query, { slug: league.slug })).league.teamsNamed;
  const gm = { teamId: pikes.id, usernames: [username], reason: "It is theirs" };
  await league.commissioner.mutate("teamManagersReplace", gm);
  await expect(title(page)).toHaveText("Pikes");
});

test("signing in by a league's link leads to the user's team there, and a wrong link to none", async ({
  office,
  visit,
}) => {
  const at = office.server;
  const league = await office.createLeague("Coast League");
  const user = await register(at, "Elsewhere");
  await user.mutate("leagueJoin", { leagueId: league.id, teamName: "Gulls" });
  const page = await visit("/leagues", { ...PHONE, at });
  // The link leads on to registering, but on a slow network the visitor can press "Sign in" first.
  await holdBack(page, "**/assets/RegisterScreen-*.js");
  await page.goto(`/join/${league.slug}`, { waitUntil: "commit" });
  await link(page, "Sign in").click();
  await page.getByLabel("Username or email").fill(user.username);
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Sign in").click();
  await expect(title(page)).toHaveText("Gulls");

  const lost = await visit("/register?league=no-such-league", { ...PHONE, at });
  await expect(lost.getByRole("main")).toContainText("The league in your link does not exist.");
  await fillAccount(lost);
  await button(lost, "Make my account").click();
  await expect(lost.getByText("There is no such league.")).toBeVisible();
  expect(await leaguesOf(lost, at)).toEqual([]);
});
