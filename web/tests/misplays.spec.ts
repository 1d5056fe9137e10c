// Errors, icons, declared plays and a league's own rolls, on the game screen.
import { playUntil, register } from "./support/api";
import { audit } from "./support/audit";
import { DESKTOP, PHONE, button, expect, region, test } from "./support/fixtures";
import { calls } from "./support/game";
import { LEAGUE_KEY, gameToRead, serviceRules, visitWithImages } from "./support/league";

test("a manager enters an error and calls for a league's roll, and both sides see them", async ({ office, visit }) => {
  const at = office.server;
  const rules = `${serviceRules(office)}pitch_picks_card = false\n[rolls]\nfielding = [20, 6, 100]\n`;
  const league = await office.createLeague("Scorers", rules);
  await league.commissioner.mutate("upstreamKeySet", { leagueId: league.id, key: LEAGUE_KEY });
  const { gameId, owl, heron } = await gameToRead(office, league);
  const offence = await visitWithImages(visit, `/games/${gameId}`, { ...PHONE, at, as: heron });
  const defence = await visitWithImages(visit, `/games/${gameId}`, { ...DESKTOP, at, as: owl });

  await button(defence, "Roll").click();
  await audit(defence, "league-rolls");
  await button(defence, /fielding/).click();
  for (const page of [offence, defence]) {
    await expect(page.getByRole("status", { name: "League roll" })).toContainText(/fielding.*\d+, \d, \d+/);
  }
  await audit(offence, "league-roll-shown");

  await button(offence, "Move runners, or enter another play").tap();
  await offence.getByLabel("What happens").selectOption({ label: "Reaches on an error" });
  await offence.getByLabel(/on first$/).selectOption({ label: "To third" });
  await button(offence, "Play this result").tap();
  await expect(offence.getByRole("dialog")).toContainText("Name the fielder who made the error.");
  await offence.getByLabel("Error by").selectOption({ label: "Shortstop" });
  await audit(offence, "scorecard");
  await button(offence, "Play this result").tap();
  await expect(defence.getByRole("list", { name: "Plays" }).first()).toContainText(/error by the shortstop/);

  await playUntil(gameId, { HOME: heron, AWAY: owl }, ({ decision }) => decision.kind === "SELECT_RESULT");
  await button(offence, "Move runners, or enter another play").tap();
  await offence.getByLabel("What happens").selectOption({ label: "Line-out" });
  await offence.getByLabel(/on first$/).selectOption({ label: "Out at first" });
  await offence.getByLabel("Fielders of the outs").fill("4-3");
  await button(offence, "Play this result").tap();

  const lineScore = defence.getByRole("group", { name: "Line score" });
  await expect(lineScore.getByRole("row", { name: /Owls/ }).getByRole("cell").last()).toHaveText("1");
  await button(defence, "Box").click();
  const fielding = region(defence, "Box").getByRole("table").filter({ hasText: "Fielding" });
  await expect(fielding.locator("tbody td")).toHaveText([..."0010", ..."1101", ..."1001"]);
  await audit(defence, "box-with-fielding");
});

test("an icon is among the calls, and the dice of the fielding are listed", async ({ emptyServer: at, visit }) => {
  const admin = await register(at, "Admins");
  await at.command("admin", "grant", admin.username);
  const source =
    'format = 1\nslug = "icons"\nname = "Icons"\ncard_set = "season-2025-2"\n[game]\nmisplays = true\nicons = true';
  await admin.mutate("leagueCreate", { source });
  await at.sql(`UPDATE card_templates SET card = card || '{"icons": "K S"}'`);
  const [home, away] = [await register(at, "Homers", "icons"), await register(at, "Guests", "icons")];
  const gameId = await home.createGame({ mode: "ASYNC", opponentTeamId: away.teamId, standingOrders: "ALWAYS" });
  await away.mutate("gameAccept", { gameId, deckId: away.deckId, standingOrders: "ALWAYS" });
  const sides = { HOME: home, AWAY: away };
  // At bat the home side would be offered its S icon instead.
  const isKOffered = ({ decision }) =>
    decision.side === "HOME" && decision.options.some(({ label }) => /K icon/.test(label));
  const offered = await playUntil(gameId, sides, isKOffered);

  const page = await visit(`/games/${gameId}`, { ...PHONE, at, as: home });
  await expect(page.getByRole("status", { name: "Turn" })).toContainText("use an icon?");
  await audit(page, "icon-offered");
  await calls(page)
    .filter({ hasText: /K icon/ })
    .tap();
  // The batter before may have struck out too, so the words alone do not show that the call has arrived.
  const pendingDecision = async () => (await playUntil(gameId, sides, () => true)).decision.id;
  await expect.poll(pendingDecision).not.toBe(offered.decision.id);
  await expect(region(page, "Field")).toContainText(/strikes out/);

  await playUntil(gameId, sides, ({ inning }) => inning === 5);
  await button(page, "Plays").tap();
  await expect(region(page, "Plays")).not.toContainText("the ball goes to");
  await page.getByLabel("Show every call and roll").check();
  await expect(region(page, "Plays")).toContainText("the ball goes to");

  const { team } = await home.ask("query ($id: ID!) { team(id: $id) { cards(first: 1) { nodes { id } } } }", {
    id: home.teamId,
  });
  await page.goto(`/cards/${team.cards.nodes[0].id}`);
  await expect(region(page, "Icons")).toContainText("he turns a result into a strikeout");
  await expect(region(page, "Misplay ratings")).toContainText(/Hit by pitch \d/);
  await audit(page, "card-with-icons");
});
