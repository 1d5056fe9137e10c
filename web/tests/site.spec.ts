import { readFileSync } from "node:fs";
import { ask, playUntil, register } from "./support/api";
import { DESKTOP, PHONE, button, expect, link, region, test } from "./support/fixtures";
import { auditEverywhere, foundFranchise } from "./support/franchise";
import { columnOf, rowsOf, simulate, startGame, table, visitCounting } from "./support/site";

const HOSTILE_NAME = "<img src=x onerror=alert(1)>";
const asNumbers = (texts) => texts.map(Number);
const sum = (texts) => asNumbers(texts).reduce((total, value) => total + value, 0);

test("a league with no season follows its games live, and then shows their results and lines", async ({
  emptyServer: at,
  visit,
}) => {
  const { page, operations } = await visitCounting(visit, "/league", { ...PHONE, at });
  await expect(region(page, "Scoreboard")).toContainText("No game is in play");
  await expect(region(page, "Results")).toContainText("No game has been finished yet.");
  await auditEverywhere(page, "site-league-empty");

  const calm = await startGame(at, "Voles", "Wrens");
  const { gameId, sides, state } = await startGame(at, HOSTILE_NAME, "Foxes");
  const liveScore = link(region(page, "Scoreboard"), /Foxes/);
  await expect(liveScore).toContainText("Top 1st");
  await playUntil(gameId, sides, ({ inning }) => inning === 4);
  const { score } = await state();
  await expect(liveScore).toContainText("Top 4th");
  await expect(liveScore).toContainText(`Foxes${score.away}`);
  await expect(liveScore).toContainText(`${HOSTILE_NAME}${score.home}`);
  await expect(page.locator("main img")).toHaveCount(0);
  expect(operations.filter((name) => name !== "LeaguePage")).toEqual([]);

  const watch = await visitCounting(visit, "/watch", { ...DESKTOP, at });
  const watched = link(watch.page, /Foxes/);
  await expect(watched.getByRole("img")).toHaveAccessibleName("Bases empty");
  await playUntil(gameId, sides, ({ runners }) => runners.length === 1);
  const tense = await state();
  await expect(watched.getByRole("img")).toHaveAccessibleName(`On ${tense.runners[0].base.toLowerCase()}`);
  const order = tense.tension > (await calm.state()).tension ? [/Foxes/, /Wrens/] : [/Wrens/, /Foxes/];
  await expect(watch.page.getByRole("list", { name: "Games in play" }).getByRole("listitem")).toHaveText(order);
  expect(watch.operations).toEqual(["WatchPage"]);
  await auditEverywhere(watch.page, "site-watch");

  await playUntil(gameId, sides, () => false);
  const result = link(region(page, "Results"), /Foxes/);
  await expect(result).toContainText((await state()).recap.headline);
  await expect(result).toHaveAttribute("href", `/games/${gameId}`);
  await expect(region(page, "Results").getByRole("heading", { level: 3 })).toHaveText("Today");
  await expect(liveScore).toHaveCount(0);
  await expect(watched).toHaveCount(0);
  await auditEverywhere(page, "site-league-collecting");

  await link(region(page, "Top teams"), /Foxes/).tap();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Foxes");
  await expect(region(page, "Head to head")).toContainText(HOSTILE_NAME);
  await rowsOf(page, "Batting").first().getByRole("link").tap();
  await expect(page.getByRole("list", { name: "Owners" })).toContainText("Foxes");
  await expect(rowsOf(page, "Game log")).toContainText([`at ${HOSTILE_NAME}`]);
  await auditEverywhere(page, "site-player-copy");
  await link(page, "All his copies").tap();
  await expect(page.getByRole("main")).toContainText("This page counts all his copies.");
  await page.goto("/players/nobody");
  await expect(page.getByRole("main")).toContainText("There is no such player.");
});

test("the front page has the notice, the pinned posts first, and older news on request", async ({ server, visit }) => {
  const admin = await register(server, "Admins");
  await server.command("admin", "grant", admin.username);
  const post = (headline, more = {}) => admin.mutate("newsPost", { leagueId: admin.leagueId, headline, ...more });
  await post("House rules", { isPinned: true, text: `${HOSTILE_NAME}\n${"Play on time. ".repeat(40)}` });
  for (let number = 1; number <= 8; number++) await post(`Post ${number}`);
  await admin.mutate("noticeSet", { text: "The server restarts at noon." });

  const { page, operations } = await visitCounting(visit, "/league", PHONE);
  const headlines = region(page, "News").getByRole("heading", { level: 3 });
  const posts = [8, 7, 6, 5, 4, 3, 2, 1].map((number) => `Post ${number}`);
  await expect(headlines).toHaveText(["House rules", ...posts.slice(0, 6)]);
  await expect(page.getByText("The server restarts at noon.")).toBeVisible();
  await expect(region(page, "News")).toContainText(HOSTILE_NAME);
  expect(operations).toEqual(["LeaguePage"]);
  await button(page, "Read the rest").tap();
  await button(page, "More news").tap();
  await expect(headlines).toHaveText(["House rules", ...posts]);
  await expect(button(page, "More news")).toHaveCount(0);
  await auditEverywhere(page, "site-news");
  await admin.mutate("noticeSet", { text: "" });

  await page.getByLabel("League", { exact: true }).selectOption("Classic");
  await expect(page).toHaveURL(/\/league\?league=classic$/);
  await expect(headlines).toHaveCount(0);
  await expect(link(page, "Stats")).toHaveAttribute("href", "/stats?league=classic");
});

test.describe("a franchise's season", () => {
  test.describe.configure({ mode: "serial" });
  let league;
  let seasonId;

  test("has odds that follow its results", async ({ server, visit }) => {
    league = await foundFranchise(server, { "season.games_a_team": "12" });
    await league.finishDraft();
    seasonId = (await league.founder.mutate("seasonOpen", { leagueId: league.id }, "competition { id }")).competition
      .id;
    const { page, operations } = await visitCounting(visit, `/league?league=${league.slug}`, DESKTOP);
    const herons = region(page, "Standings").getByRole("row", { name: /Herons/ });
    await expect(herons.getByRole("cell").first()).toHaveText("0");
    expect(operations[0]).toBe("LeaguePage");

    await simulate(league, seasonId, "WEEK");
    const query = `{ team(id: "${league.founder.teamId}") { summary { standing { wins losses odds { title } } } } }`;
    await expect(async () => {
      const { wins, losses, odds } = (await ask(server, query)).team.summary.standing;
      const cells = await herons.getByRole("cell").allInnerTexts();
      expect(wins + losses).toBe(2);
      expect(asNumbers(cells.slice(0, 2))).toEqual([wins, losses]);
      expect(Math.abs(Number(cells.at(-1).replace(/\D/g, "")) - 100 * odds.title)).toBeLessThanOrEqual(1);
    }).toPass({ timeout: 45_000 });
    await expect(region(page, "Transactions").getByRole("listitem")).toHaveCount(5);
    await auditEverywhere(page, "site-league");

    await link(region(page, "Standings"), "Full season").click();
    await expect(page.getByRole("columnheader", { name: "Playoffs" })).toHaveCount(2);
    await simulate(league, seasonId, "END");
  });

  test("gives each team and each player a page, in one query", async ({ server, visit }) => {
    const { teamId } = league.founder;
    const query = `{ team(id: "${teamId}") { summary { record { wins losses } stats { games batting { hits } }
      luck { games winsWithAverageDice } } } }`;
    const summaryNow = async () => (await ask(server, query)).team.summary;
    // Reviews have the lowest priority, so a busy machine takes its time over a season of them.
    await expect.poll(async () => (await summaryNow()).luck.games, { timeout: 150_000 }).toBe(12);
    const { record, stats, luck } = await summaryNow();

    const { page, operations } = await visitCounting(visit, `/teams/${teamId}`, DESKTOP);
    await expect(page.getByRole("definition").first()).toHaveText(`${record.wins}–${record.losses}`);
    await expect(region(page, "Luck and skill")).toContainText(luck.winsWithAverageDice.toFixed(1));
    await expect(link(region(page, "Schedule").getByRole("list").first(), /W \d/)).toHaveCount(record.wins);
    await expect(region(page, "Head to head").getByRole("listitem")).toHaveCount(3);
    await expect(region(page, "Past seasons")).toContainText(`${record.wins}–${record.losses}`);
    expect(sum(await columnOf(page, "Batting", "H"))).toBe(stats.batting.hits);
    expect(sum((await columnOf(page, "Batting splits", "H")).slice(0, 2))).toBe(stats.batting.hits);
    expect(operations).toEqual(["TeamPage"]);
    await button(page, "More transactions").click();
    await expect(region(page, "Transactions").getByRole("listitem")).toHaveCount(15);
    await auditEverywhere(page, "site-team");

    const hitter = rowsOf(page, "Batting").first().getByRole("link");
    const name = await hitter.locator("b").innerText();
    const [hits] = await columnOf(page, "Batting", "H");
    const player = await visitCounting(visit, await hitter.getAttribute("href"), PHONE);
    await expect(player.page.getByRole("heading", { level: 1 })).toHaveText(name);
    await expect(player.page.getByRole("list", { name: "Owners" })).toContainText("Herons");
    await expect(rowsOf(player.page, "Game log")).toHaveCount(10);
    await expect(table(player.page, "Real season")).toContainText(/AVG\s*\.\d{3}/);
    expect((await columnOf(player.page, "By season", "H"))[0]).toBe(hits);
    expect(player.operations).toEqual(["PlayerPage"]);
    await button(player.page, "Earlier games").tap();
    await expect(button(player.page, "Earlier games")).toHaveCount(0);
    expect(sum(await columnOf(player.page, "Game log", "H"))).toBe(sum(await columnOf(player.page, "By season", "H")));
    await auditEverywhere(player.page, "site-player");

    await page.getByLabel("Season", { exact: true }).selectOption("All time");
    await expect(page).toHaveURL(/season=all/);
    await expect(region(page, "Schedule")).toHaveCount(0);
    await rowsOf(page, "Pitching").first().getByRole("link").click();
    await expect(table(page, "Real season")).toContainText("OBP against");
    await expect(table(page, "Pitching splits")).toBeVisible();
  });

  test("has stats that sort, filter and export, with the choices in the URL", async ({ server, visit }) => {
    const { page, operations } = await visitCounting(visit, `/stats?league=${league.slug}&everyone=true`, DESKTOP);
    const hits = async () => asNumbers(await columnOf(page, "Batting", "H"));
    const isInOrder = async (sign) =>
      (await hits()).every((value, index, all) => !index || sign * (value - all[index - 1]) >= 0);
    await expect(page.getByLabel("Season", { exact: true })).toHaveValue(seasonId);
    expect(operations).toEqual(["StatsPage"]);

    await button(page, "H").click();
    await expect.poll(() => isInOrder(-1)).toBe(true);
    const [most] = await hits();
    await button(page, "Show more").click();
    await expect.poll(async () => (await hits()).length).toBeGreaterThan(25);
    expect(await isInOrder(-1)).toBe(true);
    await button(page, "H").click();
    await expect.poll(() => isInOrder(1)).toBe(true);
    await page.reload();
    await expect(page.getByRole("columnheader", { name: "H", exact: true })).toHaveAttribute("aria-sort", "ascending");
    expect((await hits())[0]).toBeLessThan(most);
    await auditEverywhere(page, "site-stats");

    await page.getByLabel("Team", { exact: true }).selectOption("Herons");
    await expect(rowsOf(page, "Batting").filter({ hasNotText: "Herons" })).toHaveCount(0);
    const batting = await downloadCsv(page);
    expect(sum(batting.map((row) => row.hits))).toBe(sum(await hits()));

    const qualifiers = `{ league(slug: "${league.slug}") { statTable(table: BATTING, sortBy: AVERAGE, of: TEMPLATE,
      filter: { competitionId: "${seasonId}" }, forTeamId: "${league.founder.teamId}") { totalCount } } }`;
    await button(page, "AVG").click();
    await expect(page).toHaveURL(/sort=AVERAGE/);
    await page.getByLabel("Only those who qualify").check();
    await expect(rowsOf(page, "Batting")).toHaveCount((await ask(server, qualifiers)).league.statTable.totalCount);

    await button(page, "Pitching").click();
    await page.getByLabel("Team", { exact: true }).selectOption("All");
    await page.getByLabel("Rows").selectOption("Teams");
    await expect(rowsOf(page, "Pitching")).toHaveCount(4);
    await expect.poll(async () => sum(await columnOf(page, "Pitching", "GS"))).toBe(48);
    await page.getByLabel("Stage").selectOption("Playoffs");
    await expect(rowsOf(page, "Pitching")).toHaveCount(3);
    await button(page, "Fielding").click();
    await expect(rowsOf(page, "Fielding")).toHaveCount(3);

    await button(page, "Games").click();
    await page.getByLabel("Stage").selectOption("Regular season");
    await page.getByLabel("Team", { exact: true }).selectOption("Herons");
    const found = region(page, "Games").getByRole("listitem");
    await expect(found.filter({ hasText: "Herons" })).toHaveCount(12);
    expect(await downloadCsv(page)).toHaveLength(12);
    await auditEverywhere(page, "site-games");
    await page.getByLabel("Last day").fill("2020-01-01");
    await expect(page.getByText("No game matches these filters.")).toBeVisible();
  });

  test("counts the playoffs in its leaders only when asked", async ({ server, visit }) => {
    const query = `query ($slug: String!, $id: ID!, $withPlayoffs: Boolean!) { league(slug: $slug) { leaderboard(
      measure: HITS, of: TEMPLATE, filter: { competitionId: $id }, withPlayoffs: $withPlayoffs, first: 10
    ) { nodes { value template { name } playedFor { name } } } } }`;
    const page = await visit(`/competitions/${seasonId}`, DESKTOP);
    for (const withPlayoffs of [false, true]) {
      const { leaderboard } = (await ask(server, query, { slug: league.slug, id: seasonId, withPlayoffs })).league;
      const lines = leaderboard.nodes.map(
        ({ value, template, playedFor }) => `${template.name} ${playedFor[0].name}${value}`,
      );
      await page.getByLabel("Count the playoffs too").setChecked(withPlayoffs);
      await expect(region(page, "Leaders").getByRole("listitem")).toContainText(lines);
    }
  });
});

/** Follows the page's CSV link, and gives the file's rows by its headings. Nobody here is traded, so no cell has a comma. */
async function downloadCsv(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), link(page, "Download CSV").click()]);
  const text = readFileSync(await download.path(), "utf8").trim();
  const [headings, ...rows] = text.split(/\r?\n/).map((line) => line.replaceAll('"', "").split(","));
  return rows.map((cells) => Object.fromEntries(headings.map((heading, index) => [heading, cells[index]])));
}
