import { playUntil, register } from "./support/api";
import { DESKTOP, PHONE, button, confirm, expect, link, region, test } from "./support/fixtures";
import { auditEverywhere, foundFranchise, nextStep, playersOf } from "./support/franchise";
import { calls, gameIdOf, result } from "./support/game";

const SIMULATION = { timeout: 120_000 };
const player = (scope, { name }) => button(scope, new RegExp(`${name} \\d+ pts`));

test("one person drafts, plays, simulates to a champion, keeps five players and drafts again", async ({
  server,
  visit,
}) => {
  const { founder, slug } = await foundFranchise(server);
  const page = await visit("/", { ...PHONE, as: founder });
  await link(nextStep(page), "Go to the draft").tap();
  await confirm(page, "Start the draft");
  await button(page, "Draft him").tap();
  await expect(region(page, "Your pick")).toContainText("15 picks left");
  await button(page, "Let autopilot draft for me").tap();
  await link(page, "On to the season").tap(SIMULATION);

  await button(page, "Open the season").tap();
  await expect(nextStep(page)).toContainText("Week 1, game 1");
  await button(page, "Manage the team myself").tap();
  await link(page, "Play the game").waitFor();
  await auditEverywhere(page, "franchise-home");
  await link(page, "Play the game").tap();
  await expect(page.getByRole("main").locator("section", { hasText: "run by the computer" })).toContainText("Ready");
  await expect(page.getByLabel("Standing orders")).toHaveValue("ALWAYS");
  await button(page, "Ready").tap();
  await calls(page).first().waitFor();
  await founder.mutate("gameStandingOrdersSet", { gameId: gameIdOf(page), standingOrders: "NEVER" });
  await playUntil(gameIdOf(page), { HOME: founder, AWAY: founder }, () => false);
  await link(result(page), "On with the season").tap();
  await expect(nextStep(page)).toContainText("Week 1, game 2");

  await button(page, "This game").tap();
  await expect(nextStep(page)).toContainText("Week 2, game 1", SIMULATION);
  await link(page, /simulated/).tap();
  await expect(result(page)).toContainText("This game was simulated, so it paid no rewards.");
  await page.goBack();
  await confirm(page, "To the playoffs");
  await region(page, "Bracket").waitFor(SIMULATION);
  await confirm(page, "To the end");
  await expect(page.getByRole("status", { name: "Champion" })).toBeVisible(SIMULATION);
  await expect(region(page, "Awards")).toContainText("Best hitter");
  await auditEverywhere(page, "franchise-offseason");

  await link(page, "Name your keepers").tap();
  const cards = page.getByRole("list", { name: "Players" }).getByRole("button");
  for (let index = 0; index < 6; index++) await cards.nth(index).tap();
  await button(page, "Save the keepers").tap();
  await expect(page.getByRole("alert")).toHaveText("A team may keep 5 players.");
  await cards.nth(5).tap();
  await auditEverywhere(page, "keepers");
  await button(page, "Save the keepers").tap();
  const firstYear = await playersOf(founder);
  const kept = firstYear.slice(0, 5).map(({ name }) => name);
  await expect(nextStep(page)).toContainText("You are keeping");
  await confirm(page, "Roll over to year 2");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Year 2 draft");
  await button(page, "My team").tap();
  await expect(page.getByRole("list", { name: "Your players" }).getByRole("listitem")).toHaveCount(5);
  for (const name of kept) await expect(page.getByRole("list", { name: "Your players" })).toContainText(name);
  await confirm(page, "Start the draft");
  await expect(region(page, "Clock")).toContainText("You are on the clock");

  // A visitor finds all that the first year has left.
  const visitor = await visit(`/competitions?league=${slug}`, DESKTOP);
  await link(visitor, "History").click();
  await expect(region(visitor, "Records for one season")).toContainText("Most hits");
  await auditEverywhere(visitor, "league-history");
  await link(region(visitor, "Champions"), /Season 1/).click();
  await expect(visitor.getByRole("table").filter({ hasText: "Clinched" })).toHaveCount(2);
  await visitor.getByLabel("Roster of").selectOption("Herons");
  for (const { name } of firstYear) await expect(region(visitor, "Final rosters")).toContainText(name);
  await auditEverywhere(visitor, "season-finished");
  await button(visitor, "Wild cards").click();
  await expect(visitor.getByRole("table", { name: "Wild cards" }).locator("tbody tr")).toContainText([
    "Clinched",
    "Out",
  ]);
  await visitor.getByLabel("Week", { exact: true }).selectOption("Week 2");
  const series = visitor.getByRole("list", { name: "Series" }).getByRole("listitem");
  await expect(series).toContainText(["2 games", "2 games"]);
  await series.first().locator("summary").click();
  await expect(series.first().getByRole("link")).toContainText(["Week 2, game 1", "Week 2, game 2"]);
  await auditEverywhere(visitor, "season-week");
  await link(visitor, "Roster").click();
  await link(visitor, "Draft").click();
  await visitor.getByLabel("Draft of").selectOption("Year 1");
  await expect(region(visitor, "Board").getByRole("button")).toHaveCount(64);
  await link(visitor, "Moves").click();
  await link(visitor, "Transactions").click();
  await visitor.getByLabel("Team").selectOption("Herons");
  await visitor.getByLabel("Moves").selectOption("Kept and released");
  await expect(visitor.getByRole("main").getByRole("listitem").filter({ hasText: "Kept " })).toHaveCount(5);
});

test("a GM sets the roster, rules a player out, and signs and drops players", async ({ server, visit }) => {
  const league = await foundFranchise(server);
  await league.finishDraft();
  const page = await visit("/packs", { ...PHONE, as: league.founder });
  await link(page, /Herons.*manager/).waitFor();
  await auditEverywhere(page, "franchise-teams");
  await link(page, "Your roster").tap();
  const rotation = region(page, "Rotation").getByRole("listitem");
  const secondStarter = await rotation.nth(1).locator(".font-semibold").textContent();
  const secondBatter = await region(page, "Lineup").locator("li .font-semibold").nth(1).textContent();
  await auditEverywhere(page, "roster");

  await link(page, "Set the roster").tap();
  await page.getByLabel("Use another lineup against left-handers").check();
  await button(region(page, "Against right-handers"), "Move batter 2 up").tap();
  await auditEverywhere(page, "roster-lineups");
  await button(page, "Rotation").tap();
  await button(page, `Move ${secondStarter} up`).tap();
  await auditEverywhere(page, "roster-rotation");
  await page.reload();
  await button(page, "Active and reserve").tap();
  await button(page, /: Reserve$/)
    .first()
    .tap();
  await expect(page.getByRole("list", { name: "Faults" })).toContainText(/cards|points/);
  await auditEverywhere(page, "roster-active");
  const players = await playersOf(league.founder);
  const reserve = players.filter(({ status }) => status === "RESERVE");
  const activated = reserve.find(({ kind }) => kind === "HITTER") ?? reserve[0];
  await button(page, `${activated.name}: Active`).tap();
  await button(page, "Save").tap();
  await expect(rotation.first()).toContainText(secondStarter);
  await expect(region(page, "Lineup").getByRole("listitem").first()).toContainText(secondBatter);
  const query = `{ team(id: "${league.founder.teamId}") { roster { lineupAgainstLeft { card { template { name } } } } } }`;
  expect((await league.founder.ask(query)).team.roster.lineupAgainstLeft[1].card.template.name).toBe(secondBatter);

  await player(page, reserve[0]).tap();
  await auditEverywhere(page, "roster-player");
  await button(page, "Rule out").tap();
  await page.getByLabel("Games that he misses").fill("3");
  await button(page.getByRole("dialog", { name: "Are you sure?" }), "Rule out").tap();
  await expect(region(page, "Injured")).toContainText("Out 3 games");

  await link(page, "Moves").tap();
  const agent = region(page, "Free agents").getByRole("listitem").first();
  const signed = await agent.locator(".font-semibold").textContent();
  await agent.getByRole("button").tap();
  await page.getByLabel("Player to drop").selectOption({ value: reserve[1].id });
  await auditEverywhere(page, "sign-player");
  await button(page, `Sign ${signed}`).tap();
  await page.getByLabel("Player's name").fill(reserve[1].name);
  await expect(agent).toContainText("On waivers");
  await link(page, "Transactions").tap();
  await expect(page.getByRole("main").getByRole("listitem")).toContainText([
    `Signed ${signed}`,
    `Dropped ${reserve[1].name}`,
    `Lost ${reserve[0].name} for 3 games`,
  ]);
  await auditEverywhere(page, "transactions");

  await page.goto(`/cards/${players[0].id}`);
  await link(page, "Roster of Herons").waitFor();
  await expect(button(page, /sell|list/i)).toHaveCount(0);
  const visitor = await visit(`/rosters/${league.founder.teamId}`, DESKTOP);
  await expect(visitor.getByRole("main")).toContainText(signed);
  await expect(region(visitor, "Lineup")).toHaveCount(0);
});

test("two GMs claim one dropped player, and simulate only once both agree", async ({ server, visit }) => {
  const league = await foundFranchise(
    server,
    { "season.playoff_teams": "2", "season.division_weeks": "0", "moves.free_agents": "claims" },
    { teams: 2, divisions: 1 },
  );
  const otter = await league.join("Otters");
  await league.finishDraft();
  const herons = await visit(`/rosters/${league.founder.teamId}`, { ...DESKTOP, as: league.founder });
  const dropped = (await playersOf(league.founder)).find(({ status }) => status === "RESERVE");
  await player(herons, dropped).click();
  await confirm(herons, "Drop");
  await expect(player(herons, dropped)).toHaveCount(0);

  const otters = await visit("/free-agents", { ...PHONE, as: otter });
  const spare = (await playersOf(otter)).find(({ status }) => status === "RESERVE");
  async function claim(name) {
    await otters.getByLabel("Player's name").fill(name);
    await player(region(otters, "Free agents"), { name }).first().tap();
    await otters.getByLabel("Player to drop").selectOption({ value: spare.id });
    await button(otters, `Claim ${name}`).tap();
    await expect(otters.getByRole("dialog")).toHaveCount(0);
  }
  const other = await region(otters, "Free agents")
    .getByRole("listitem")
    .filter({ hasNotText: dropped.name })
    .locator(".font-semibold")
    .first()
    .textContent();
  await claim(other);
  await claim(dropped.name);
  await button(otters, `Move ${dropped.name} up`).tap();
  const claims = otters.getByRole("list", { name: "Your claims" }).getByRole("listitem");
  await expect(claims).toContainText([dropped.name, other]);
  await auditEverywhere(otters, "free-agents");

  await link(herons, "Moves").click();
  await expect(region(herons, "Claims")).not.toContainText(dropped.name);
  await confirm(herons, "Settle now");
  await expect(claims).toHaveCount(0);
  await link(otters, /^Inbox/).tap();
  await link(otters, new RegExp(`${dropped.name}.*Roster changed`)).tap();
  await expect(player(otters, dropped)).toBeVisible();

  await link(otters, "Play").tap();
  await link(herons, "Play").click();
  await button(herons, "Open the season").click();
  await button(otters, "This week").tap();
  await expect(nextStep(otters)).toContainText("You have agreed to simulate");
  await button(otters, "Stop simulating").tap();
  await expect(link(otters, "Play the game")).toBeVisible();
  await button(otters, "This week").tap();
  await button(herons, "This week").click();
  await expect(nextStep(otters)).toContainText("Week 2, game 1", SIMULATION);
  await expect(link(otters, /simulated/)).toHaveCount(2);
});

test("a computer club gives its reason for refusing a trade, and takes a better one", async ({ server, visit }) => {
  const league = await foundFranchise(server, { "moves.trade_deadline_week": "1" });
  const [club] = league.clubs;
  const page = await visit(`/rosters/${club.id}`, { ...PHONE, as: league.founder });
  await link(page, "Propose a trade").tap();
  async function add(team, round) {
    await button(region(page, `${team} gives`), "Add picks").tap();
    await button(page.getByRole("dialog"), `Year 1, round ${round}`).tap();
    await button(page, "Done").tap();
  }
  await add("Herons", 16);
  await add(club.name, 12);
  await auditEverywhere(page, "trade-terms");
  await button(page, "Send the offer").tap();
  await expect(page.getByRole("main").getByRole("status")).toHaveText("Declined");
  await expect(page.getByRole("figure", { name: "The computer's answer" })).toHaveText(/\w+ \w+/);
  await auditEverywhere(page, "trade-answer");

  await button(page, "Change the offer and try again").tap();
  await button(page, "Remove Year 1, round 16").tap();
  await add("Herons", 1);
  await button(page, "Send the offer").tap();
  await expect(page.getByRole("main").getByRole("status")).toHaveText("Accepted");
  await link(page, "Roster").tap();
  await expect(region(page, "Draft picks")).toContainText(`Round 12, from ${club.name}`);

  await league.finishDraft();
  const asked = (await playersOf(league.founder, club.id)).find(({ status }) => status === "RESERVE");
  const spare = (await playersOf(league.founder)).find(({ status }) => status === "RESERVE");
  await page.goto(`/trades/new?with=${club.id}`);
  await button(region(page, `${club.name} gives`), "Add players").tap();
  await player(page, asked).tap();
  await auditEverywhere(page, "trade-players");
  await button(page, "Done").tap();
  await button(region(page, "Herons gives"), "Add players").tap();
  await player(page, spare).tap();
  await button(page, "Done").tap();
  await button(page, "Send the offer").tap();
  await expect(page.getByRole("figure", { name: "The computer's answer" })).toBeVisible();
  await expect(link(page, new RegExp(asked.name))).toBeVisible();

  await link(page, "League").tap();
  await link(page, "See how far the year has got").tap();
  await button(page, "Open the season").tap();
  await link(page, "Standings").waitFor();
  await auditEverywhere(page, "franchise-seasons");
  await link(page, "Play").tap();
  await button(page, "This week").tap();
  await expect(nextStep(page)).toContainText("Week 2, game 1", SIMULATION);
  await page.goto("/trades");
  await expect(page.getByRole("note")).toContainText("The trade deadline has passed");
});

test("a double-elimination cup shows both sides of its bracket, and its own rules", async ({ server, visit }) => {
  const users = [];
  for (const name of ["Owls", "Foxes", "Voles", "Wrens"]) users.push(await register(server, name));
  await server.command("admin", "grant", users[0].username);
  const terms = {
    elimination: "DOUBLE",
    seriesLengths: [3, 7],
    homePatterns: ["TWO_THREE_TWO"],
    rules: { innings: 3, pointsCap: 3000 },
  };
  const { competition } = await users[0].mutate(
    "tournamentCreate",
    { leagueId: users[0].leagueId, name: "Short Cup", teamIds: users.map(({ teamId }) => teamId), terms },
    "competition { id }",
  );
  const page = await visit(`/competitions/${competition.id}`, { ...DESKTOP, as: users[1] });
  await expect(page.getByRole("main")).toContainText("decks of up to 3,000 points, games of 3 innings");
  await expect(region(page, "Bracket").getByRole("heading", { level: 3 })).toContainText([
    "Winners' round 1",
    "Winners' final",
    "Final · best of 7, 2-3-2",
    "Losers' round 1",
    "Losers' final",
  ]);
  await page.getByText("Simulate games").click();
  await button(page, "This round").click();
  await expect(page.getByRole("main")).toContainText("You have agreed to simulate");
  await auditEverywhere(page, "double-elimination");
});
