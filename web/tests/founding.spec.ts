// Founding a league in the browser, and joining one by its link.
import { PASSWORD, ask, register } from "./support/api";
import { PHONE, button, confirm, door, expect, link, region, test } from "./support/fixtures";
import {
  askAs,
  auditEverywhere,
  field,
  foundLeague,
  joinLeague,
  makeAccount,
  settingsOf,
  title,
  unfold,
} from "./support/founding";

const OWN_TEAMS = "{ viewer { teams { name isAutopilot league { slug } } } }";

async function teamsOf(server, slug) {
  const query = `query ($slug: String!) { league(slug: $slug) { teams(first: 100) {
    nodes { name isAutopilot division { name } } } } }`;
  return (await ask(server, query, { slug })).league.teams.nodes;
}

const divisionsOf = (teams) => [...new Set(teams.map(({ division }) => division?.name))].sort();

test("a newcomer gets from the welcome page to a draft against 15 computer clubs in three taps", async ({
  server,
  visit,
}) => {
  const page = await visit("/", { ...PHONE, timezoneId: "America/Chicago" });
  await link(page, "Found a league and draft").tap();
  await makeAccount(page, "rookie");
  await expect(page.getByRole("main")).toContainText("You and 15 computer clubs draft 32 players each");
  await expect(button(page, "Found the league")).toBeInViewport({ ratio: 1 });
  await auditEverywhere(page, "found");
  await button(page, "Found the league").tap();

  await expect(title(page)).toHaveText("Year 1 draft");
  await expect(button(page, "Start the draft")).toBeVisible();
  await expect(page.getByRole("banner")).toContainText("rookie's League");
  const { viewer } = await askAs(page, server, OWN_TEAMS);
  expect(viewer.teams).toMatchObject([{ name: "rookie", isAutopilot: false }]);
  const { slug } = viewer.teams[0].league;
  const teams = await teamsOf(server, slug);
  expect(teams.filter(({ isAutopilot }) => isAutopilot)).toHaveLength(15);
  expect(divisionsOf(teams)).toHaveLength(4);
  expect(await settingsOf(server, slug)).toMatchObject({ time_zone: "America/Chicago" });

  const stranger = await visit("/register");
  await expect(field(stranger, "League")).toContainText("Dynasty");
  await expect(field(stranger, "League")).not.toContainText("rookie");
});

test("a refused rule is shown where it was typed, and a third league is a user's last", async ({ server, visit }) => {
  const fox = await register(server, "Foxes");
  await fox.mutate("leagueFound", { name: "First", kind: "COLLECTING", start: "SHEETS" });
  await fox.mutate("leagueFound", { name: "Second", kind: "COLLECTING", start: "SHEETS" });
  const page = await visit("/leagues", { ...PHONE, as: fox });
  await link(page, "Found a league").tap();
  await field(page, "League name").fill("Card Club");
  await field(page, "Your team's name").fill("Shufflers");
  await page.getByRole("radio", { name: /^Collecting/ }).check();
  await unfold(page, "More rules");
  await unfold(page, "On the field");
  await field(page, "Innings").fill("40");

  await page.reload();
  await button(page, "Found the league").tap();
  await expect(page.getByRole("alert")).toContainText("Innings: ");
  await expect(field(page, "Innings")).toHaveValue("40");
  await expect(field(page, "Innings")).toHaveAttribute("aria-invalid", "true");
  await auditEverywhere(page, "found-refused");
  await field(page, "Innings").fill("7");
  await button(page, "Found the league").tap();

  await expect(title(page)).toHaveText("Shufflers");
  await expect(page.getByRole("banner")).toContainText("Card Club");
  await page.goto("/leagues");
  await expect(door(page, "Card Club")).toContainText(/Collecting.*7 innings/);
  await expect(link(page, "Found a league")).toHaveCount(0);
  await page.goto("/found");
  await expect(page.getByRole("main")).toContainText("you cannot found one now");
});

test("a real season is founded with the club that was picked", async ({ server, visit }) => {
  const page = await visit("/found", { ...PHONE, as: await register(server, "Foxes") });
  await field(page, "League name").fill("Replay");
  await page.getByRole("radio", { name: /^Real clubs/ }).check();
  const [club] = await field(page, "Your club").selectOption({ index: 5 });
  await expect(page.getByRole("main")).toContainText("one of 30 real clubs for a season of 162 games");
  await button(page, "Found the league").tap();
  await expect(page.getByRole("banner")).toContainText(new RegExp(`Replay\\s*${club}`));
  expect(divisionsOf(await teamsOf(server, "replay"))).toHaveLength(6);
});

test("a franchise comes in from its sheets with its divisions, and a player on two rosters is named", async ({
  server,
  visit,
}) => {
  const sheet = (name, text) => ({ name, mimeType: "text/csv", buffer: Buffer.from(text) });
  const teams = sheet("teams.csv", "Team,Division\nHerons,East\nOtters,East\nPikes,West\nVoles,West\n");
  const rosters = "Team,Player\nHerons,Alex Bregman\nOtters,Dylan Moore\nPikes,Miguel Amaya\nVoles,Alex Bregman\n";

  const page = await visit("/found", { ...PHONE, as: await register(server, "Foxes") });
  await field(page, "League name").fill("Old League");
  await page.getByRole("radio", { name: /^Your sheets/ }).check();
  await button(page, "Found the league").tap();
  const form = region(page, "Teams, rosters and schedule");
  await form.getByLabel("Choose files").setInputFiles([teams, sheet("rosters.csv", rosters)]);
  await expect(form.getByRole("list", { name: "Bad rows" })).toContainText(
    /Alex Bregman is on two rosters: Herons .* and Voles/,
  );
  await unfold(page, "Divisions");
  await expect(form.getByRole("list", { name: "Divisions" })).toContainText(/Pikes.*West/);
  await form.getByLabel("Skip the bad rows").check();
  await auditEverywhere(page, "franchise-import");
  await button(form, "Import").tap();

  await link(page, "Choose your own team").tap();
  await button(door(page, "Old League"), "Join").tap();
  await page.getByRole("radio", { name: "Pikes West" }).check();
  await button(page, "Join the league").tap();
  await expect(page.getByRole("banner")).toContainText(/Old League\s*Pikes/);
  expect(divisionsOf(await teamsOf(server, "old-league"))).toEqual(["East", "West"]);
});

test("a visitor follows the league's link, makes an account, and takes a club over", async ({ server, visit }) => {
  const league = await foundLeague(server, "Harbor League", { teams: 6, divisions: 2 });
  const desk = await visit(`/desk/${league.slug}/people`, { ...PHONE, as: league.founder });
  const url = await field(desk, "Link for new members").inputValue();

  const page = await visit(url);
  await expect(title(page)).toHaveText("Join Harbor League");
  await auditEverywhere(page, "join-signed-out");
  await link(page, "Make an account").tap();
  await expect(page).toHaveURL(/register\?next=\/join$/);
  await makeAccount(page, "friend");
  const clubs = page.getByRole("radio");
  await expect(clubs).toHaveCount(5);
  expect((await askAs(page, server, OWN_TEAMS)).viewer.teams).toEqual([]);

  await clubs.first().check();
  await page.getByLabel("New name for it").fill("Latecomers");
  await auditEverywhere(page, "join-club");
  await joinLeague(server, league, "Early Birds");
  await button(page, "Join the league").tap();
  await expect(page.getByRole("alert")).toHaveText("That team has a GM. Choose another.");
  await expect(clubs).toHaveCount(4);
  await clubs.last().check();
  await button(page, "Join the league").tap();
  await expect(page.getByRole("banner")).toContainText(/Harbor League\s*Latecomers/);
  expect((await askAs(page, server, OWN_TEAMS)).viewer.teams).toMatchObject([{ isAutopilot: false }]);
});

test("a link survives signing in, and stops working once it is renewed or turned off", async ({ server, visit }) => {
  const league = await foundLeague(server, "Pack League", { kind: "COLLECTING" });
  const owl = await register(server, "Owls");
  const desk = await visit(`/desk/${league.slug}/people`, { ...PHONE, as: league.founder });
  await confirm(desk, "Renew the link");
  await expect(field(desk, "Link for new members")).not.toHaveValue(league.joinUrl);

  const page = await visit(league.joinUrl);
  await expect(page.getByRole("main")).toContainText("This link does not work");
  await page.goto(await field(desk, "Link for new members").inputValue());
  await expect(title(page)).toHaveText("Join Pack League");
  await link(page.getByRole("banner"), "Sign in").tap();
  await page.getByLabel("Username or email").fill(owl.username);
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Sign in").tap();
  await page.getByLabel("Team name").fill("Night Owls");

  await confirm(desk, "Turn it off");
  await expect(button(desk, "Make a link")).toBeVisible();
  await button(page, "Join the league").tap();
  await expect(page.getByRole("alert")).toContainText("This link no longer works");
  await button(desk, "Make a link").tap();
  await page.goto(await field(desk, "Link for new members").inputValue());
  await page.getByLabel("Team name").fill("Night Owls");
  await button(page, "Join the league").tap();
  await expect(title(page)).toHaveText("Night Owls");
});

test("a visitor to an open franchise league gets no starter team, and chooses a club", async ({ server, visit }) => {
  const league = await foundLeague(server, "Open League", {
    settings: [{ key: "membership.admission", value: "open" }],
  });
  const page = await visit(`/join/${league.slug}`);
  await expect(page.getByRole("main")).toContainText("then choose a club of Open League to take over");
  await auditEverywhere(page, "join-open-league");
  await page.getByLabel("Username", { exact: true }).fill("walkin");
  await page.getByLabel("Email").fill("walkin@example.com");
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Make my account").tap();
  await button(door(page, "Open League"), "Join").tap();
  await page.getByRole("radio", { name: "Birch Falls Badgers" }).check();
  await button(page, "Join the league").tap();
  await expect(page.getByRole("banner")).toContainText(/Open League\s*Birch Falls Badgers/);
});
