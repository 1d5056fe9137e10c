// A commissioner brings a league and its cards in from their own sheets.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { register } from "./support/api";
import { audit } from "./support/audit";
import { SMALL_PHONES, atEachSize, expectLegible } from "./support/fit";
import { DESKTOP, PHONE, button, expect, link, region, test } from "./support/fixtures";
import { ROOT } from "./support/server";

test.describe.configure({ mode: "parallel" });

const EAST = ["Herons", "Otters", "Pikes", "Voles", "Badgers", "Cranes", "Falcons", "Geckos"];
const WEST = ["Ibises", "Jackals", "Kestrels", "Lynxes", "Martens", "Newts", "Ospreys", "Puffins"];
const TEAMS = [...EAST, ...WEST];
const POSITIONS = ["C", "1B", "2B", "3B", "SS", "LF", "CF", "RF"];
const BENCH_SIZE = 6;
const STAFF_SIZE = 8;
const MISSPELT = "Pall Skeens";
const MARKUP = "<img src=x onerror=alert(1)>";
const CARD_TITLES = ["Name", "Pts", "OB", "Spd", "Pos", "SO", "GB", "FB", "BB", "1B", "2B", "HR"];

const group = (scope, name) => scope.getByRole("group", { name, exact: typeof name === "string" });
const fold = (scope, title) => scope.locator("summary").filter({ has: scope.page().getByText(title, { exact: true }) });
const columnRole = (scope, title) => scope.getByLabel(`(${title}) is read as`);
const chosenOption = (select) => select.locator("option:checked");

function csv(name, rows) {
  const text = rows.map((cells) => cells.map((cell) => `"${cell}"`).join(",")).join("\r\n");
  return { name, mimeType: "text/csv", buffer: Buffer.from(text) };
}

/** Nothing in the title Strength says that it holds ratings. */
function teamsSheet() {
  const rowsOf = (teams) => teams.map((team) => [team, 900, 1350]);
  return csv("teams.csv", [
    ["Team", "Coins", "Strength"],
    ["East Division", "", ""],
    ...rowsOf(EAST),
    ["West Division", "", ""],
    ...rowsOf(WEST),
  ]);
}

function inCapitals(name) {
  return name.normalize("NFD").replace(/\p{M}/gu, "").toUpperCase();
}

/** Takes turns among the ways in which people write a name. */
function everydaySpelling({ name, club }, index) {
  const [first, last] = name.split(" ");
  const spellings = [name, `${last}, ${first}`, inCapitals(name), `${name} (${club})`];
  return spellings[index % spellings.length];
}

/** A row for each player: his team, and his name as the sheet has it. */
function rosterRows() {
  const { cards } = JSON.parse(readFileSync(join(ROOT, "data/cards/season-2025.json"), "utf8"));
  const hasNoNamesake = (card) => cards.filter(({ name }) => inCapitals(name) === inCapitals(card.name)).length === 1;
  const plain = cards.filter((card) => card.name.split(" ").length === 2 && hasNoNamesake(card));
  const free = plain.filter(({ name }) => !/Abrams|Judge|King|Skenes|Witt/.test(name));
  const hitters = free.filter(({ kind }) => kind === "hitter");
  const pitchers = free.filter(({ kind }) => kind === "pitcher");
  const takeFielder = (position) => {
    const index = hitters.findIndex(({ fielding }) => fielding?.includes(`${position}+`));
    return hitters.splice(index, 1)[0];
  };
  const lineups = TEAMS.map(() => POSITIONS.map(takeFielder));
  const dealt = TEAMS.flatMap((team, teamIndex) => {
    const roster = [...lineups[teamIndex], ...hitters.splice(0, BENCH_SIZE), ...pitchers.splice(0, STAFF_SIZE)];
    return roster.map((card, index) => [team, everydaySpelling(card, index)]);
  });
  return [
    ["Pikes", "Judge, Aaron"],
    ["Pikes", "Bobby Witt Jr."],
    ["Pikes", "Max Muncy (LAD)"],
    ["Voles", "C.J. Abrams"],
    ["Voles", "Michael King"],
    ["Voles", MISSPELT],
    ...dealt,
  ];
}

const rostersSheet = (rows) => csv("rosters.csv", [["Team", "Player"], ...rows]);

/** No day is past the 12th, so the dates could be read either way round. */
function scheduleSheet() {
  const opening = EAST.map((team, index) => [1, "4/5/2027", team, WEST[index], 3, 5]);
  const second = EAST.map((team, index) => [2, "4/12/2027", WEST[index], team, "", ""]);
  return csv("schedule.csv", [["Week", "Date", "Away", "Home", "Away runs", "Home runs"], ...opening, ...second]);
}

function hitterRow(name, points) {
  return [name, points, 10, 15, "SS+3", "1-2", "3-4", "5", "6-10", "11-17", "18", "19-20"];
}

async function openDesk(visit, office, league, device) {
  return visit(`/desk/${league.slug}/import`, { ...device, at: office.server, as: league.commissioner });
}

async function teamsOf(league) {
  const query = `query ($slug: String!) { league(slug: $slug) { teams(first: 100) { nodes {
    name rating managers { username } cards(first: 1) { totalCount } } } } }`;
  const data = await league.commissioner.ask(query, { slug: league.slug });
  return data.league.teams.nodes;
}

async function ownersOf(league, player) {
  const query = `query ($slug: String!, $player: String) { league(slug: $slug) { teams(first: 100) { nodes {
    name cards(first: 5, filter: { search: $player }) { nodes { origin } } } } } }`;
  const data = await league.commissioner.ask(query, { slug: league.slug, player });
  // A team that joined may have drawn the same player in its starter pack.
  const isImported = ({ origin }) => origin === "IMPORT";
  return data.league.teams.nodes.flatMap(({ name, cards }) => cards.nodes.filter(isImported).map(() => name));
}

async function auditAtEverySize(page, name) {
  await atEachSize(page, [DESKTOP.viewport, PHONE.viewport], () => audit(page, name));
  await atEachSize(page, SMALL_PHONES, () => expectLegible(page, name));
}

test("a league of 16 teams is imported, imported again with no change, and then a player is moved", async ({
  office,
  visit,
}) => {
  const league = await office.createLeague("Marsh League");
  const heron = await register(office.server, "Herons", league.slug);
  const otter = await register(office.server, "Otters", league.slug);
  const page = await openDesk(visit, office, league, DESKTOP);
  const form = region(page, "Teams, rosters and schedule");
  const status = form.getByRole("status");
  const questions = region(form, "Questions");
  const rosters = rosterRows();
  const sheets = [teamsSheet(), rostersSheet(rosters), scheduleSheet()];

  await test.step("the plan asks what it cannot tell", async () => {
    await form.getByLabel("Choose files").setInputFiles(sheets.slice(0, 2));
    await form.getByLabel("Choose files").setInputFiles(sheets.slice(2));
    await form.getByLabel("Name of the season").fill("Spring");
    await expect(status).toHaveText("2 questions to answer.");
    await expect(button(form, "Import")).toBeDisabled();
    await auditAtEverySize(page, "import-questions");

    await group(questions, /4\/5\/2027/)
      .getByRole("radio", { name: /month first/ })
      .check();
    const card = group(questions, new RegExp(MISSPELT)).getByRole("radio", { name: /Paul Skenes/ });
    await card.check();
    await expect(status).toHaveText("Ready to import.");
    await expect(card).toBeFocused();
  });

  await test.step("a column is reassigned, and the plan names each change", async () => {
    await expect(chosenOption(columnRole(form, "Strength"))).not.toHaveText("Rating");
    await columnRole(form, "Strength").selectOption({ label: "Rating" });
    await expect(form.getByLabel("teams.csv", { exact: true })).toContainText(/Herons.*1,?350/);
    await fold(questions, "Assumed or remembered").click();
    await expect(chosenOption(group(questions, /Herons/))).toContainText(heron.username);

    await expect(fold(form, "New teams")).toContainText("14");
    await fold(form, "Teams matched").click();
    await expect(form.getByRole("list", { name: "Teams matched" }).getByRole("listitem")).toHaveText([
      /Herons/,
      /Otters/,
    ]);
    await fold(form, "Passed over").click();
    await expect(form.getByRole("list", { name: "Passed over" })).toContainText(/East Division.*West Division/);
    await expect(region(form, "Left out, or worth a look").getByText("East Division")).toHaveCount(1);
    await form.getByRole("radio", { name: "Team or season" }).check();
    await fold(form, "Voles").click();
    await expect(form.getByRole("list", { name: "Voles" })).toContainText("Paul Skenes");
    await auditAtEverySize(page, "import-plan");
    expect(await teamsOf(league)).toHaveLength(2);
  });

  await test.step("it is imported as shown", async () => {
    await button(form, "Import").click();
    await expect(status).toHaveText(
      new RegExp(`Imported\\s*New teams\\s*14.*Cards given\\s*${rosters.length}\\s*Games\\s*16\\s*Results\\s*8`),
    );
    await expect(status).toBeInViewport();
    await auditAtEverySize(page, "import-done");
    const teams = await teamsOf(league);
    expect(teams.map(({ name }) => name).toSorted()).toEqual(TEAMS.toSorted());
    expect(teams.find(({ name }) => name === "Otters").managers).toEqual([{ username: otter.username }]);
    expect(teams.find(({ name }) => name === "Newts")).toMatchObject({
      rating: 1350,
      cards: { totalCount: POSITIONS.length + BENCH_SIZE + STAFF_SIZE },
    });
    expect(await ownersOf(league, "Paul Skenes")).toEqual(["Voles"]);
    await link(form, "Go to Spring").click();
    await expect(region(page, "Schedule")).toContainText(/Apr (5|12)/);
  });

  await test.step("the same files need no answers, and change nothing", async () => {
    const imported = await teamsOf(league);
    await page.goto(`/desk/${league.slug}/import`);
    await form.getByLabel("Choose files").setInputFiles(sheets);
    await expect(status).toHaveText("Ready to import.");
    await expect(region(form, "What will change")).toContainText("These files change nothing.");
    await expect(chosenOption(columnRole(form, "Strength"))).toHaveText("Rating");
    await fold(questions, "Assumed or remembered").click();
    const player = group(questions, new RegExp(MISSPELT));
    await expect(player).toContainText("Remembered");
    await expect(chosenOption(player)).toContainText("Paul Skenes");

    await button(player, "Forget this answer").click();
    await expect(status).toHaveText("1 question to answer.");
    await button(player, "Another card…").click();
    await page.getByLabel("Player's name").fill("Skenes");
    await button(page.getByRole("dialog"), /Paul Skenes/).waitFor();
    await audit(page, "import-card-search");
    await button(page.getByRole("dialog"), /Paul Skenes/).click();
    await button(form, "Import").click();
    await expect(status).toHaveText(/Imported\s*New teams\s*0\s*Changed teams\s*0\s*Cards given\s*0\s*Games\s*0/);
    expect(await teamsOf(league)).toEqual(imported);
  });

  await test.step("players who changed teams in the sheet are moved", async () => {
    const traded = ["Judge, Aaron", "Bobby Witt Jr."];
    const afterTrade = rosters.map(([team, player]) => [traded.includes(player) ? "Newts" : team, player]);
    await form.getByLabel("Choose files").setInputFiles(rostersSheet(afterTrade));
    await expect(status).toHaveText("2 questions to answer.");
    await button(questions, "Move all").click();
    await fold(form, "Cards moved").click();
    await expect(form.getByRole("list", { name: "Cards moved" })).toContainText("Aaron Judge");
    await button(form, "Import").click();
    await expect(status).toContainText("Imported");
    expect(await ownersOf(league, "Aaron Judge")).toEqual(["Newts"]);
    expect(await ownersOf(league, "Bobby Witt")).toEqual(["Newts"]);
  });
});

test("a mended card sheet under another file name goes into the same set, unless a new one is chosen", async ({
  office,
  visit,
}) => {
  const league = await office.createLeague("Pond League");
  const page = await openDesk(visit, office, league, PHONE);
  const form = region(page, "Cards");
  const status = form.getByRole("status");
  const destination = form.getByText("These cards go into");
  const hitters = (name, points) =>
    csv(name, [CARD_TITLES, hitterRow("First Bat", points), hitterRow("Second Bat", 200)]);

  await form.getByLabel("Choose files").setInputFiles(hitters("hitters.csv", 300));
  await expect(destination).toContainText("a new set");
  const setName = /“.*”/.exec(await destination.textContent())[0];
  await button(form, "Import").tap();
  await expect(status).toHaveText(/Imported\s*New cards\s*2/);

  await form.getByLabel("Choose files").setInputFiles(hitters("hitters (1).csv", 310));
  await expect(destination).toContainText(`${setName}, a set that the league already has`);
  await fold(form, "Changed cards").tap();
  await expect(form.getByRole("list", { name: "Changed cards" })).toContainText("First Bat");
  await button(form, "Import").tap();
  await expect(status).toHaveText(/Imported\s*New cards\s*0\s*Changed\s*1\s*Unchanged\s*1/);
  await expect(status).toContainText(setName);

  await form.getByLabel("Choose files").setInputFiles(hitters("hitters (2).csv", 320));
  await form.getByRole("radio", { name: "A new set" }).check();
  await form.getByLabel("Name of the set").fill("Été 2027");
  await expect(destination).toHaveText("These cards go into a new set, “Été 2027”.");
  await auditAtEverySize(page, "import-cards");
  await form.getByLabel("Short name").fill("season-2025");
  await expect(form.getByRole("alert")).toContainText("“season-2025”");
  await expect(button(form, "Import")).toHaveCount(0);
  await form.getByLabel("Short name").clear();
  await button(form, "Import").tap();
  await expect(status).toHaveText(/Imported\s*New cards\s*2/);
  const { cardSet } = await league.commissioner.ask(`{ cardSet(slug: "${league.slug}-ete-2027") { name } }`);
  expect(cardSet.name).toBe("Été 2027");
});

test("if the league changes under a plan, nothing is imported until the new plan has been shown", async ({
  office,
  visit,
}) => {
  const league = await office.createLeague("Creek League");
  const page = await openDesk(visit, office, league, PHONE);
  const form = region(page, "Teams, rosters and schedule");
  await form.getByLabel("Choose files").setInputFiles(
    csv("teams.csv", [
      ["Team", "Coins"],
      ["Herons", 100],
      ["Otters", 100],
    ]),
  );
  await expect(fold(form, "New teams")).toContainText("2");

  await register(office.server, "Herons", league.slug);
  await button(form, "Import").tap();
  await expect(form.getByRole("alert")).toContainText("Nothing was imported, because the league has changed");
  await expect(fold(form, "Teams matched")).toContainText("1");
  expect(await teamsOf(league)).toHaveLength(1);
  await audit(page, "import-plan-changed");

  await button(form, "Import").tap();
  await expect(form.getByRole("status")).toHaveText(/Imported\s*New teams\s*1/);
  expect(await teamsOf(league)).toHaveLength(2);
});

test("one plan is asked for at a time, and only the latest can be imported", async ({ office, visit }) => {
  const league = await office.createLeague("Brook League");
  const page = await openDesk(visit, office, league, DESKTOP);
  const form = region(page, "Teams, rosters and schedule");
  const status = form.getByRole("status");
  await form.getByLabel("Choose files").setInputFiles(teamsSheet());
  await expect(status).toHaveText("Ready to import.");

  const held = [];
  await page.clock.install();
  await page.route("**/graphql", (route) =>
    route.request().postDataJSON().operationName === "ImportLeague" ? held.push(route) : route.continue(),
  );
  await columnRole(form, "Strength").selectOption({ label: "Rating" });
  await expect(button(form, "Import")).toBeDisabled();
  await expect.poll(() => held.length).toBe(1);
  await columnRole(form, "Strength").selectOption("ignore");
  await columnRole(form, "Coins").selectOption({ label: "Rating" });
  await page.clock.runFor(2000);
  await held[0].continue();
  await expect.poll(() => held.length).toBe(2);
  await expect(button(form, "Import")).toBeDisabled();
  await expect(columnRole(form, "Strength")).toHaveValue("ignore");
  await held[1].continue();
  await expect(status).toHaveText("Ready to import.");
  expect(held).toHaveLength(2);

  await page.unroute("**/graphql");
  await button(form, "Import").click();
  await expect(status).toContainText("Imported");
  expect((await teamsOf(league)).map(({ rating }) => rating)).toEqual(TEAMS.map(() => 900));
});

test("files are dropped, ignored and removed, and their text stays text", async ({ office, visit }) => {
  const league = await office.createLeague("Delta League");
  const page = await openDesk(visit, office, league, DESKTOP);
  const form = region(page, "Teams, rosters and schedule");
  const status = form.getByRole("status");
  const dataTransfer = await page.evaluateHandle((markup) => {
    const dragged = new DataTransfer();
    dragged.items.add(new File([`Team,Coins\n${markup},100\n`], "teams.csv"));
    dragged.items.add(new File([`Team,Coins\nMoles,${markup}\nVoles,100\n`], "old.csv"));
    return dragged;
  }, MARKUP);
  await form.getByLabel("Choose files").dispatchEvent("drop", { dataTransfer });
  await expect(status).toHaveText("1 bad row to mend or skip.");
  await expect(form.getByRole("list", { name: "Bad rows" })).toContainText(`“${MARKUP}”`);
  await expect(page.locator("img[src=x]")).toHaveCount(0);

  await form.getByLabel("old.csv", { exact: true }).getByLabel("Read this sheet").uncheck();
  await expect(status).toHaveText("Ready to import.");
  await expect(fold(form, "old.csv")).toContainText("Not read");
  await button(form, "Remove old.csv").click();
  await expect(form.getByRole("list", { name: "Files" })).toHaveText("teams.csv");
  await button(form, "Import").click();
  await expect(status).toContainText("Imported");
  expect(await teamsOf(league)).toMatchObject([{ name: MARKUP }]);
});

test("the control in use stays where it is when questions appear above it", async ({ office, visit }) => {
  const league = await office.createLeague("Fen League");
  const page = await openDesk(visit, office, league, PHONE);
  const form = region(page, "Teams, rosters and schedule");
  const rosters = csv("rosters.csv", [
    ["Team", "Player", "Wish"],
    ["Herons", "Aaron Judge", MISSPELT],
  ]);
  await form.getByLabel("Choose files").setInputFiles([teamsSheet(), rosters]);
  await columnRole(form, "Player").selectOption("ignore");
  const wish = columnRole(form, "Wish");
  await wish.focus();
  // Safari does not hold the page still by itself.
  await page.evaluate(() => (document.documentElement.style.overflowAnchor = "none"));
  const before = await wish.boundingBox();
  await wish.selectOption({ label: "Player" });
  await expect(group(region(form, "Questions"), new RegExp(MISSPELT))).toBeAttached();
  await expect(wish).toBeFocused();
  expect(Math.abs((await wish.boundingBox()).y - before.y)).toBeLessThan(2);
});

test("many questions alike are answered by one button, which spares those answered already", async ({
  office,
  visit,
}) => {
  const league = await office.createLeague("Lagoon League");
  const page = await openDesk(visit, office, league, PHONE);
  const form = region(page, "Teams, rosters and schedule");
  const status = form.getByRole("status");
  const questions = group(region(form, "Questions"), "Teams");
  const games = TEAMS.map((team, index) => [`North ${team}`, `Southern ${TEAMS.at(index - 1)} Club`]);
  await form.getByLabel("Choose files").setInputFiles(csv("schedule.csv", [["Away", "Home"], ...games]));
  await expect(status).toHaveText("32 questions to answer.");
  await expect(questions.getByRole("listitem")).toHaveCount(20);
  await button(questions, "Show more (12 left)").tap();
  await expect(questions.getByRole("listitem")).toHaveCount(32);
  await expect(button(questions, "Make all new teams")).toBeVisible();
  await auditAtEverySize(page, "import-many-questions");

  await group(questions, /“North Herons”/)
    .getByRole("radio", { name: "Leave it out" })
    .check();
  await button(questions, "Make the rest new teams").tap();
  await button(form, "Import").tap();
  await expect(status).toHaveText(/Imported\s*New teams\s*31/);
  expect((await teamsOf(league)).map(({ name }) => name)).not.toContain("North Herons");
});
