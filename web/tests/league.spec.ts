import { PASSWORD, playUntil, register } from "./support/api";
import { audit } from "./support/audit";
import { DESKTOP, PHONE, button, confirm, door, expect, link, region, test } from "./support/fixtures";
import { calls, gameIdOf, result } from "./support/game";
import { LEAGUE_KEY, exampleSheet, gameToRead, serviceRules, visitWithImages } from "./support/league";

test.describe.configure({ mode: "parallel" });

const standings = (page) => page.getByRole("table", { name: "Standings" }).locator("tbody tr");

/** Presses a button that asks why, fills its sheet in, and sends it. */
async function act(page, name, fields = {}) {
  await button(page, name).click();
  const sheet = page.getByRole("dialog", { name, exact: true });
  for (const [label, text] of Object.entries({ Reason: "As agreed", ...fields }))
    await sheet.getByLabel(label).fill(text);
  await button(sheet, name).click();
  await expect(sheet).toHaveCount(0);
}

test("a commissioner with no team sets up a season on a phone, and its game shows in the standings", async ({
  office,
  visit,
}) => {
  const at = office.server;
  const league = await office.createLeague("River League", '[membership]\nadmission = "invitation"\n');
  const desk = await visit("/decks", { ...PHONE, at, as: league.commissioner });
  await link(desk, "Join a league").tap();
  await link(door(desk, "River League"), "Desk").tap();

  await link(desk, "Rules").tap();
  const editor = desk.getByLabel("Rules, as TOML");
  await expect(editor).toHaveValue(/River League/);
  const source = await editor.inputValue();
  await editor.fill(`${source}[game]\ninnings = 0\n`);
  await button(desk, "Check").tap();
  await expect(desk.getByRole("alert")).toContainText("Line 8, `game.innings`");
  await button(desk, "Go to line 8").tap();
  // The line is selected, so this takes its place.
  await desk.keyboard.insertText("innings = 3");
  await button(desk, "Apply").tap();
  await expect(desk.getByText("Version 2 is in force.")).toBeVisible();
  await button(desk, /^Version 1/).tap();
  await button(desk, "Roll back to this").waitFor();
  await audit(desk, "rules-version");
  await button(desk, "Close").tap();

  await link(desk, "Import").tap();
  const sheets = region(desk, "Teams, rosters and schedule");
  await sheets
    .getByLabel("Choose files")
    .setInputFiles([exampleSheet("teams.csv", "Moles,,plenty\n"), exampleSheet("rosters.csv")]);
  await expect(sheets.getByRole("list", { name: "Bad rows" })).toContainText("teams.csv, row 6");
  await sheets.getByLabel("Skip the bad rows").check();
  await button(sheets, "Import").tap();
  await expect(sheets.getByRole("status")).toContainText(/Imported\s*New teams\s*4/);

  const away = await visit(`/register?league=${league.slug}`, { ...PHONE, at });
  await away.getByLabel("Username", { exact: true }).fill("newcomer");
  await away.getByLabel("Email").fill("newcomer@example.com");
  await away.getByLabel("Password").fill(PASSWORD);
  await button(away, "Make my account").tap();
  await expect(door(away, "River League")).toContainText("To be invited");
  await link(desk, "People").tap();
  await desk.getByLabel("Username", { exact: true }).fill("newcomer");
  await button(desk, "Invite").tap();
  await button(door(away, "River League"), "Join").tap();
  await away.getByLabel("Team name").fill("Foxes");
  await button(away, "Join the league").tap();
  await expect(away.getByRole("heading", { level: 1 })).toHaveText("Foxes");

  const heron = await register(at, "Elsewhere");
  await link(desk, "Teams").tap();
  await button(desk, /^Herons/).tap();
  await expect(desk.getByText("Nobody manages this team.")).toBeVisible();
  await act(desk, "Replace the GMs", { Usernames: heron.username });
  await expect(desk.getByRole("main")).toContainText(heron.username);
  await desk.goBack();

  await link(desk, "Seasons").tap();
  await link(desk, "Set up a season or tournament").tap();
  await desk.getByLabel("Name", { exact: true }).fill("Spring");
  await button(desk, "Pick teams").tap();
  for (const name of [/^Herons/, /^Foxes/]) await button(desk.getByRole("dialog"), name).tap();
  await button(desk, "Done (2)").tap();
  await button(desk, "Start the season").tap();
  await expect(standings(desk)).toHaveCount(2);

  const visitor = await visit(desk.url(), { ...DESKTOP, at });
  await expect(standings(visitor).locator("td:nth-of-type(1)")).toHaveText(["0", "0"]);
  await link(away, /Waiting for you/).tap();
  await expect(away.getByRole("main")).toContainText(/Spring\s*Due /);
  await expect(button(away, /Decline|Call it off/)).toHaveCount(0);
  await away.getByLabel("Standing orders").selectOption("NEVER");
  await button(away, "Save").tap();
  await button(away, "Saved").waitFor();
  await button(away, "Ready").tap();

  const gameId = gameIdOf(away);
  const home = await visit(`/games/${gameId}`, { ...PHONE, at, as: heron });
  await button(home, "Use another deck").tap();
  await button(home, "Play with this deck").waitFor();
  await audit(home, "lobby-deck");
  await button(home, "Play with this deck").tap();
  await home.getByRole("navigation", { name: "Game" }).waitFor();
  await playUntil(gameId, { HOME: heron, AWAY: heron }, () => false);
  const { game } = await heron.ask(
    "query ($gameId: ID!) { game(id: $gameId) { rules { innings } viewerSide result { winner } } }",
    { gameId },
  );
  expect(game.rules.innings).toBe(3);

  const order = game.result.winner === game.viewerSide ? [/Herons/, /Foxes/] : [/Foxes/, /Herons/];
  await expect(standings(visitor).locator("td:nth-of-type(1)")).toHaveText(["1", "0"]);
  await expect(standings(visitor)).toHaveText(order);
  await expect(link(region(visitor, "Schedule"), /Final/)).toHaveAttribute("href", `/games/${gameId}`);
  await link(result(away), "Spring").tap();
  await away.getByLabel("Ranked by").selectOption("Innings pitched");
  await expect(region(away, "Leaders").getByRole("listitem").first()).toContainText(/Herons|Foxes/);
});

test("an imported season is started, and a game of it is carried over, paused and corrected", async ({
  office,
  visit,
}) => {
  const { id: leagueId, slug, commissioner } = await office.createLeague("Lake League");
  const files = ["teams.csv", "rosters.csv", "schedule.csv"].map((name) => ({
    name,
    contentBase64: exampleSheet(name).buffer.toString("base64"),
  }));
  const { report } = await commissioner.mutate(
    "leagueImport",
    { leagueId, files },
    "report { season { id teams { id name } } }",
  );
  async function manage(team, standingOrders) {
    const [user, teamId] = [
      await register(office.server, "Elsewhere"),
      report.season.teams.find(({ name }) => name === team).id,
    ];
    await commissioner.mutate("teamManagersReplace", { teamId, usernames: [user.username], reason: "to play" });
    await user.mutate("teamStandingOrdersSet", { teamId, mode: "ASYNC", standingOrders });
    return user;
  }
  const [heron] = [await manage("Herons", "ALWAYS"), await manage("Voles", "NEVER")];

  const page = await visit(`/competitions/${report.season.id}`, { ...DESKTOP, at: office.server, as: commissioner });
  await button(page, "Start the season").click();
  await button(page.getByRole("dialog"), "Start the season").click();
  await page.getByText("Under way").waitFor();
  await button(page, "Manage Voles at Otters").click();
  await act(page, "Set the result", { "Voles runs": "1", "Otters runs": "12" });
  await expect(standings(page).filter({ hasText: "Otters" }).getByRole("cell").first()).toHaveText("1");

  await page.goto(`/desk/${slug}/carry-over`);
  for (const [side, name, runs] of [
    ["Away", /^Herons/, "4"],
    ["Home", /^Voles/, "2"],
  ]) {
    await button(region(page, side), "Pick a team").click();
    await button(page.getByRole("dialog"), name).click();
    await region(page, side).getByLabel("Runs", { exact: true }).fill(runs);
  }
  await page.getByLabel("Inning", { exact: true }).fill("7");
  await page.getByLabel("On second").selectOption({ label: "9th batter" });
  await page.getByLabel("Counts as").selectOption({ label: "Imported season: Round 2" });
  await button(page, "Carry it over").click();
  await expect(page.getByRole("banner")).toContainText(/Herons\s*4\s*Voles\s*2.*7th/);

  const manager = await visit(page.url(), { ...PHONE, at: office.server, as: heron });
  await expect(calls(manager).first()).toBeEnabled();
  await button(page, "As commissioner").click();
  await audit(page, "game-commissioner");
  // The live update comes before the reply, and takes the button away.
  await page.route("**/graphql", async (route) => {
    if (!route.request().postData()?.includes("PauseGame")) return route.fallback();
    const response = await route.fetch();
    await button(page, "Resume").waitFor();
    await route.fulfill({ response });
  });
  await act(page, "Pause");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(manager.getByRole("status", { name: "Turn" })).toContainText("Paused");
  await expect(calls(manager)).toHaveCount(0);
  await button(page, "As commissioner").click();
  await act(page, "Resume");
  await expect(calls(manager).first()).toBeEnabled();
  await heron.mutate("gameConcede", { gameId: gameIdOf(page) });
  await expect(result(page)).toContainText(/Voles won.*conceded/);
  await button(page, "As commissioner").click();
  await act(page, "Correct the result", { "Herons runs": "9", "Voles runs": "0" });
  await expect(result(page)).toContainText(/Herons won.*A commissioner corrected the result/);
  await link(result(page), "Imported season").click();
  const leader = standings(page).first();
  await expect(leader).toContainText("Herons");
  await expect(leader.getByRole("cell").nth(0)).toHaveText("2");
  await expect(leader.getByRole("cell").nth(1)).toHaveText("0");
});

test("a gauntlet is drafted, its first game counts, and it is retired", async ({ server, visit }) => {
  const fox = await register(server, "Foxes");
  const page = await visit("/", { ...PHONE, as: fox });
  await link(page, "Run the gauntlet").tap();
  await confirm(page, "Enter for 100 coins");
  const picks = Number(/of (\d+)/.exec(await region(page, "Draft").getByRole("heading").textContent())[1]);
  await expect(page.getByRole("banner")).toContainText("900");
  for (let pick = 1; pick <= picks; pick++) {
    await button(page, /^Choose /)
      .first()
      .tap();
    await button(page, /^Draft /).tap();
    await expect(page.getByRole("list", { name: "Picks" }).getByRole("listitem")).toHaveCount(pick);
  }

  await button(page, "Play game 1").tap();
  await calls(page).first().tap();
  await page.getByRole("list", { name: "Latest" }).waitFor();
  await fox.mutate("gameStandingOrdersSet", { gameId: gameIdOf(page), standingOrders: "NEVER" });
  await expect(result(page)).toContainText(/You win| won/);
  const isWon = (await result(page).textContent()).includes("You win");
  await expect(button(page, "Rematch")).toHaveCount(0);
  await link(page, "Back to the gauntlet").tap();
  await button(page, "Play game 2").waitFor();
  await confirm(page, "Retire");
  await expect(region(page, "Record").getByRole("listitem")).toHaveText(isWon ? /1–0.*Retired/ : /0–1.*Retired/);
});

test("a result is read off a card's image, disputed and ruled on", async ({ office, visit }) => {
  const at = office.server;
  const league = await office.createLeague("Birds", `${serviceRules(office)}pitch_picks_card = false\n`);
  const desk = await visit(`/desk/${league.slug}/service`, { ...DESKTOP, at, as: league.commissioner });
  await desk.getByLabel("New key").fill(LEAGUE_KEY);
  await button(desk, "Save the key").click();
  await desk.getByText("A key is saved.").waitFor();
  await desk.getByLabel("The team's id").fill("3");
  await button(desk, "Fetch the team").click();
  await expect(link(desk, "Fetched Herons.")).toBeVisible();

  const { gameId, owl, heron } = await gameToRead(office, league);
  const [offence, defence] = [
    await visitWithImages(visit, `/games/${gameId}`, { ...PHONE, at, as: heron }),
    await visitWithImages(visit, `/games/${gameId}`, { ...PHONE, at, as: owl }),
  ];
  const { game } = await owl.ask("query ($gameId: ID!) { game(id: $gameId) { decision { selection { faces } } } }", {
    gameId,
  });
  const { faces } = game.decision.selection;
  for (const page of [offence, defence]) {
    const dice = page.getByRole("list", { name: "Dice to read" }).getByRole("listitem");
    await expect(dice).toHaveText([6, 6, 6, 20].map((sides, die) => `d${sides}: ${faces[die]}`));
  }
  await expect(region(offence, "Batter").getByRole("img", { name: /^The card of Herons/ })).toBeVisible();
  await expect(region(offence, "Batter").getByRole("list", { name: "Chart" })).toHaveCount(0);
  const results = offence.getByRole("group", { name: "Results" }).getByRole("button");
  await expect(results).toHaveCount(10);
  for (const option of await results.all()) await expect(option).toBeInViewport({ ratio: 1 });
  await expect(defence.getByRole("group", { name: "Results" })).toHaveCount(0);

  await button(offence, "Move runners, or enter another play").tap();
  await offence.getByLabel(/on first$/).selectOption({ label: "To third" });
  await button(offence, "Play this result").tap();
  await expect(defence.getByRole("status", { name: "Selection" })).toContainText(
    new RegExp(`${faces.join(", ")} was read as single.*third`, "i"),
  );
  await playUntil(gameId, { HOME: heron, AWAY: owl }, ({ decision }) => decision.kind === "SELECT_RESULT");
  await button(offence, /Home run/).tap();
  await expect(defence.getByRole("status", { name: "Selection" })).toContainText(/home run/i);
  await expect(button(offence, "Dispute")).toHaveCount(0);
  await button(defence, "Dispute").tap();
  await defence.getByLabel("What is wrong with it?").fill("That row is a fly ball.");
  await button(defence.getByRole("dialog"), "Dispute").tap();

  await link(desk, /^Inbox/).click();
  await link(desk.getByRole("main"), /Owls disputes a result/).click();
  await expect(desk.getByRole("main")).toContainText(/home run.*That row is a fly ball/i);
  await act(desk, "Uphold", { Reason: "So it is." });
  await button(defence, "Plays").tap();
  await link(defence, /That row is a fly ball.*Upheld/).tap();
  await expect(defence.getByRole("main")).toContainText("So it is.");
  await expect(button(defence, "Abandon")).toHaveCount(0);
});
