// What a commissioner and an admin do on screen.
import { ask, register } from "./support/api";
import { PHONE, button, confirm, expect, link, region, test } from "./support/fixtures";
import {
  auditEverywhere,
  field,
  foundLeague,
  joinLeague,
  makeAccount,
  settingsOf,
  startWithAdminLink,
  title,
  unfold,
} from "./support/founding";
import { exampleSheet } from "./support/league";

const MARKUP = "<img src=x onerror=alert(1)>";

const deskOf = (visit, league, part = "") => visit(`/desk/${league.slug}/${part}`, { ...PHONE, as: league.founder });

/** Gives the league the four teams of the example, each with a whole roster. */
async function importExample(league) {
  const files = ["teams.csv", "rosters.csv"].map((name) => ({
    name,
    contentBase64: exampleSheet(name).buffer.toString("base64"),
  }));
  await league.founder.mutate("leagueImport", { leagueId: league.id, files });
}

async function competitionOn(page, server, fields) {
  await expect(page).toHaveURL(/\/competitions\/competition_/);
  const id = new URL(page.url()).pathname.split("/").at(-1);
  return (await ask(server, `query ($id: ID!) { competition(id: $id) { ${fields} } }`, { id })).competition;
}

async function giveReason(page, label) {
  const sheet = page.getByRole("dialog");
  await field(sheet, "Reason").fill("As agreed");
  await button(sheet, label).tap();
}

test("a real league's rules are set from the form alone", async ({ server, visit }) => {
  const others = {
    "draft.rounds": "24",
    "season.games_a_team": "30",
    "season.series_games": "3",
    "season.best_of": "3",
  };
  const settings = Object.entries(others).map(([key, value]) => ({ key, value }));
  const league = await foundLeague(server, "Paper League", { settings });
  const page = await deskOf(visit, league);
  await expect(link(page, "Go to the draft")).toHaveAttribute("href", /^\/drafts\/draft_/);
  await expect(link(page, "Service")).toHaveCount(0);
  await auditEverywhere(page, "desk-franchise");

  await link(page, "Rules").tap();
  for (const group of ["Draft", "Claims and free agents", "Season"]) await unfold(page, group);
  await expect(field(page, "Auction budget")).toHaveCount(0);
  const typed = {
    Rounds: "99",
    "Linear rounds first": "10",
    "Games a team": "72",
    "Games in a series": "4",
    "Playoff teams": "8",
    "Playoff series": "5, 7, 7",
  };
  for (const [label, text] of Object.entries(typed)) await field(page, label).fill(text);
  await field(page, "Quiet hours start").selectOption("23:00");
  await field(page, "Quiet hours end").selectOption("8:00");
  await field(page, "Claims day").selectOption("Sunday");
  await expect(page.getByText("10 minutes", { exact: true })).toBeVisible();

  await link(page, "Log").tap();
  await link(page, "Rules").tap();
  await button(page, "Save 9 changes").tap();
  await expect(page.getByRole("alert")).toContainText("Rounds: must be from 19, for a legal deck, to 32");
  await expect(field(page, "Rounds")).toBeInViewport({ ratio: 1 });
  await auditEverywhere(page, "desk-rules-form");
  await field(page, "Rounds").fill("32");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await button(page, "Save 9 changes").tap();
  await expect(page.getByText("The rules are saved.")).toBeVisible();
  await expect(button(page, /^Save/)).toHaveCount(0);
  await expect(page.getByLabel("Rules, as TOML")).toHaveValue(/linear_rounds = 10/);
  expect(await settingsOf(server, league.slug)).toMatchObject({
    "draft.format": "snake",
    "draft.rounds": "32",
    "draft.linear_rounds": "10",
    "draft.pick_seconds": "600",
    "draft.quiet_from": "23",
    "draft.quiet_until": "8",
    "moves.claims_day": "sunday",
    "season.games_a_team": "72",
    "season.series_games": "4",
    "season.playoff_teams": "8",
    "season.best_of": "5, 7, 7",
  });
});

test("a commissioner withdraws an invitation, names another commissioner, and steps down", async ({
  server,
  visit,
}) => {
  const league = await foundLeague(server, "Shared League");
  const [member, outsider] = [await joinLeague(server, league), await register(server, "Outsiders")];
  const page = await deskOf(visit, league, "people");
  const [invitations, commissioners] = [region(page, "Invitations"), region(page, "Commissioners")];
  await field(page, "Username").fill(outsider.username);
  await button(page, "Invite").tap();
  await expect(invitations.getByRole("listitem")).toContainText(outsider.username);

  await field(page, "Another commissioner").fill(outsider.username);
  await button(page, "Make them a commissioner").tap();
  await expect(page.getByRole("alert")).toContainText("Only someone who has joined the league");
  await field(page, "Another commissioner").fill(member.username);
  await button(page, "Make them a commissioner").tap();
  await expect(commissioners.getByRole("listitem")).toHaveCount(2);
  await auditEverywhere(page, "desk-people");

  await button(invitations, /^Withdraw/).tap();
  await expect(invitations).toContainText("No invitation is out.");
  await confirm(page, "Step down");
  await expect(page.getByRole("main")).toContainText("This desk is for the commissioners of the league.");
});

test("a club is added and put in a division, and a GM changes their team's look", async ({ server, visit }) => {
  const league = await foundLeague(server, "Growing League", { divisions: 2 });
  const desk = await deskOf(visit, league, "teams");
  await field(desk, "The club's name").fill(MARKUP);
  await button(desk, "Add the club").tap();
  await expect(button(desk, /^<img/)).toContainText("Run by the computer");
  await auditEverywhere(desk, "desk-franchise-teams");
  await button(desk, /^<img/).tap();
  await expect(button(desk, "Move players")).toBeVisible();
  await expect(button(desk, /Give packs|Merge|Challenge/)).toHaveCount(0);
  await button(desk, "Edit the team").tap();
  await desk.getByLabel("Division").fill("West");
  await button(desk, "Save the team").tap();
  await expect(desk.getByRole("main")).toContainText("Growing League · West");

  const gm = await joinLeague(server, league);
  const page = await visit(`/teams/${gm.teamId}`, { ...PHONE, as: gm });
  await expect(link(page.getByRole("main"), "Roster")).toHaveAttribute("href", `/rosters/${gm.teamId}`);
  await button(page, "Edit the team").tap();
  await field(page, "Name").fill("Lemon Sharks");
  await field(page, "Abbreviation").fill("LEM");
  await field(page, "Main colour").fill("#ffee00");
  await page.getByLabel("Logo").fill("https://pictures.example/shark.png");
  await expect(page.getByLabel("Division")).toHaveCount(0);
  await button(page, "Save the team").tap();
  await expect(page.getByLabel("Logo")).toHaveAttribute("aria-invalid", "true");
  await auditEverywhere(page, "team-edit");
  await page.getByLabel("Logo").fill("");
  await button(page, "Save the team").tap();
  await expect(title(page)).toHaveText("Lemon Sharks");
  await expect(page.getByRole("main").getByText("LEM", { exact: true })).toBeVisible();
  const { team } = await gm.ask("query ($id: ID!) { team(id: $id) { primaryColor logoUrl } }", { id: gm.teamId });
  expect(team).toEqual({ primaryColor: "#ffee00", logoUrl: null });
  await auditEverywhere(page, "team-franchise");
});

test("an imported franchise gets its divisions, and a commissioner with no team runs its year", async ({
  server,
  visit,
}) => {
  // The example's rosters have only 14 players each.
  const settings = ["deck.min_pitchers", "deck.min_starters"].map((key) => ({ key, value: "1" }));
  const league = await foundLeague(server, "River League", { start: "SHEETS", settings });
  await importExample(league);
  const page = await deskOf(visit, league, "teams");
  await link(page, "Arrange the divisions").tap();
  await field(page, "Number of divisions").selectOption("2");
  await field(page, "Division 1").fill("Upstream");
  await field(page, "Division of Herons").selectOption("West");
  await field(page, "Division of Voles").selectOption("Upstream");
  await auditEverywhere(page, "desk-divisions");
  await button(page, "Save the divisions").tap();
  await expect(page.getByText("The divisions are saved.")).toBeVisible();

  await link(page.getByRole("navigation", { name: "Desk" }), "Seasons").tap();
  await button(page, "Open a season").tap();
  await expect(page.getByRole("dialog")).toContainText("4 teams in 2 divisions will play 4 games a week");
  await field(page, "Games a team").fill("2");
  await field(page, "Playoff teams").fill("0");
  await auditEverywhere(page, "season-open");
  await button(page, "Open the season").tap();
  const season = await competitionOn(
    page,
    server,
    "id fixtures { totalCount } standings { team { id name } division { name } }",
  );
  expect(season.fixtures.totalCount).toBe(4);
  const upstream = season.standings.filter(({ division }) => division.name === "Upstream");
  expect(upstream.map(({ team }) => team.name).sort()).toEqual(["Otters", "Voles"]);

  // The example's teams wait for their GMs, so the computer does not run them until it is told to.
  for (const { team } of season.standings)
    await league.founder.mutate("teamAutopilotSet", { teamId: team.id, isOn: true });
  await league.founder.mutate("seasonSimulate", { competitionId: season.id, until: "END" });
  await expect.poll(() => competitionOn(page, server, "status")).toEqual({ status: "COMPLETED" });
  await page.goto(`/desk/${league.slug}`);
  await expect(page.getByRole("main")).toContainText("Season 1 is over");
  await auditEverywhere(page, "desk-seasons");
  await confirm(page, "Roll over to year 2");
  await expect(title(page)).toHaveText("Year 2 draft");
});

test("a double-elimination cup has its own series and rules", async ({ server, visit }) => {
  const league = await foundLeague(server, "Cup League", { kind: "COLLECTING", start: "SHEETS" });
  await importExample(league);
  const page = await deskOf(visit, league);
  await link(page, "Set up a season or tournament").tap();
  await page.getByRole("radio", { name: "Tournament" }).check();
  await field(page, "Name").fill("Commons Cup");
  await button(page, "Pick teams").tap();
  await button(page, "Pick all 4").tap();
  await button(page, "Done (4)").tap();
  await expect(field(page, "Semi-finals")).toBeVisible();
  await page.getByRole("radio", { name: "Double" }).check();
  await field(page, "Before the final").selectOption("Best of 3");
  await field(page, "Final").selectOption("Best of 7");
  await page.getByRole("group", { name: "Hosts: Final" }).getByLabel("Home games").selectOption("2-3-2");
  await unfold(page, "Rules of its own");
  await field(page, "Points cap").fill("3000");
  await field(page, "Innings").fill("7");
  await field(page, "Cards allowed").selectOption("Commons only");
  await auditEverywhere(page, "desk-new-cup");
  await button(page, "Start the tournament").tap();

  const fields = "elimination rules { pointsCap highestRarity innings } bracket { part bestOf homePattern }";
  const cup = await competitionOn(page, server, fields);
  expect(cup).toMatchObject({ elimination: "DOUBLE", rules: { pointsCap: 3000, highestRarity: "COMMON", innings: 7 } });
  expect(cup.bracket).toContainEqual({ part: "LOSERS", bestOf: 3, homePattern: "ALTERNATING" });
  expect(cup.bracket).toContainEqual({ part: "FINAL", bestOf: 7, homePattern: "TWO_THREE_TWO" });
});

test("a commissioner approves a trade of draft picks", async ({ server, visit }) => {
  const settings = [{ key: "trades.needs_approval", value: "true" }];
  const league = await foundLeague(server, "Careful League", { settings });
  const [buyer, seller] = [await joinLeague(server, league, "Buyers"), await joinLeague(server, league, "Sellers")];
  const picksOf = async ({ teamId }) =>
    (await ask(server, "query ($teamId: ID!) { team(id: $teamId) { draftPicks { id } } }", { teamId })).team.draftPicks;
  const [[first], [, second]] = [await picksOf(seller), await picksOf(buyer)];
  const goods = { offered: { pickIds: [second.id], coins: 50 }, requested: { pickIds: [first.id] } };
  const terms = { teamId: buyer.teamId, otherTeamId: seller.teamId, ...goods };
  const { offer } = await buyer.mutate("tradePropose", terms, "offer { id }");
  await seller.mutate("tradeAccept", { offerId: offer.id, version: 1 });

  const page = await deskOf(visit, league, "trades");
  await expect(link(page, /Buyers gives/)).toContainText(/round 2.*50 coins.*Sellers gives.*round 1/i);
  await auditEverywhere(page, "desk-franchise-trades");
  await link(page, /Buyers gives/).tap();
  await confirm(page, "Approve");
  await expect.poll(() => picksOf(buyer)).toContainEqual(first);
});

test.describe("on a server with no admin", () => {
  let started;
  test.beforeAll(async () => (started = await startWithAdminLink()));
  test.afterAll(() => started.server.remove());

  test("the printed link makes an admin once, who bans a user and retries a job", async ({ visit }) => {
    const { server: at, adminLink } = started;
    const troll = await register(at, "Trolls");
    const page = await visit(adminLink, { ...PHONE, at });
    await link(page, "Make an account").tap();
    await makeAccount(page, "operator");
    await button(page, "Make me the admin").waitFor();
    await auditEverywhere(page, "first-admin");
    await button(page, "Make me the admin").tap();
    await expect(page.getByRole("main")).toContainText("You are an admin of this server.");

    const latecomer = await visit(adminLink, { ...PHONE, at, as: troll });
    await button(latecomer, "Make me the admin").tap();
    await expect(latecomer.getByRole("alert")).toContainText("This link has been used");
    await latecomer.goto("/admin");
    await expect(latecomer.getByRole("main")).toContainText("This page is for the admins");
    await latecomer.close();
    await troll.openPack();

    await link(page, "Profile").tap();
    await link(page, "Admin").tap();
    await page.getByLabel("Find by username").fill(troll.username);
    await button(page, `Ban ${troll.username}`).tap();
    await giveReason(page, "Ban");
    await expect(region(page, "Banned")).toContainText(troll.username);
    await expect(troll.signInAgain()).rejects.toThrow(/banned/i);
    await auditEverywhere(page, "admin-bans");
    await button(page, `Lift the ban on ${troll.username}`).tap();
    await giveReason(page, "Lift the ban");
    await expect(region(page, "Banned")).toContainText("Nobody is banned.");
    await troll.signInAgain();

    const failOnceDone = `UPDATE apalis.jobs SET status = 'Killed', last_result = '{"Err": "The disk is full."}'
      WHERE job_type = 'generate_pack' AND status = 'Done'`;
    await expect.poll(async () => (await at.sql(failOnceDone)).stdout).toContain("UPDATE 1");
    await link(page, "Failed jobs").tap();
    await expect(region(page, "Failed jobs")).toContainText(/Generate pack.*The disk is full/);
    await auditEverywhere(page, "admin-jobs");
    await button(page, "Retry").tap();
    await expect(region(page, "Failed jobs")).toContainText("No job has failed.");
    await link(page, "Log").tap();
    await expect(page.getByRole("main")).toContainText(`Banned ${troll.username}.`);
    await auditEverywhere(page, "admin-log");
  });
});
