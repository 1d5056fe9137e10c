import { readFileSync } from "node:fs";
import { PASSWORD, ask, playUntil, register } from "./support/api";
import { audit } from "./support/audit";
import { PHONE, button, expect, link, test } from "./support/fixtures";
import { calls, gameIdOf, hasCall } from "./support/game";

test("a newcomer is taken through an inning, a pack and a deck, and then leaves with their data", async ({
  server,
  visit,
}) => {
  const fox = await register(server, "Harbor Foxes");
  await fox.mutate("tutorialSet", { action: "RESET" });
  const page = await visit("/", { ...PHONE, as: fox });
  const note = page.getByRole("complementary", { name: "Tutorial" });
  await expect(note).toContainText("Play your first game");
  await audit(page, "tutorial-home");

  await page.goto(`/games/${await fox.createGame({ mode: "VS_AI", standingOrders: "ALWAYS" })}`);
  await expect(note).toContainText("You are pitching");
  await audit(page, "tutorial-game");
  await hasCall(page);
  await calls(page).first().click();
  await expect(note).toContainText("Two rolls make a play");
  await button(note, /Advantage/).click();
  await button(page.getByRole("dialog", { name: "Advantage" }), "Tiredness").click();
  await expect(page.getByRole("dialog", { name: "Tiredness" })).toContainText("IP");
  await audit(page, "help-sheet");
  await page.keyboard.press("Escape");
  await button(note, "Got it").click();
  await expect(note).toHaveCount(0);
  await playUntil(gameIdOf(page), { HOME: fox }, ({ decision }) => decision.kind === "OFFENCE");
  await expect(note).toContainText("You are batting");

  await page.goto("/packs");
  await expect(note).toContainText("Open your first pack");
  await button(page, /^Buy and open/)
    .first()
    .click();
  await button(page, "Turn them all over").click();
  await button(note, "Got it").click();
  await button(page, "Done").click();
  await link(page, "Decks").click();
  await page.locator(`a[href="/decks/${fox.deckId}"]`).click();
  await expect(note).toContainText("Make the deck your own");
  await button(page, "Save").click();
  await expect(note).toHaveCount(0);
  const done = async () => {
    const { viewer } = await fox.ask("{ viewer { tutorial { steps { key isDone } } } }");
    return viewer.tutorial.steps.filter(({ isDone }) => isDone).map(({ key }) => key);
  };
  await expect
    .poll(done)
    .toEqual(["first_game", "pitching", "reading_a_play", "first_pack", "new_cards", "first_deck"]);

  await link(page, /Profile/).click();
  await link(page, "Settings").click();
  const download = page.waitForEvent("download");
  await button(page, "Download my data").click();
  expect(JSON.parse(readFileSync(await (await download).path(), "utf8")).account[0].username).toBe(fox.username);
  await button(page, "Delete my account").click();
  await page.getByLabel("Your password").fill(PASSWORD);
  await audit(page, "delete-account");
  await button(page, "Delete it for good").click();
  await link(page.getByRole("banner"), "Sign in").waitFor();
  expect(await ask(server, `{ user(username: "${fox.username}") { id } }`)).toEqual({ user: null });
});

test("a spectator stakes and sees the pots fill, the winner has a feat, and an admin sees it all", async ({
  office,
  visit,
}) => {
  const at = office.server;
  const {
    id: leagueId,
    slug,
    commissioner,
  } = await office.createLeague("Pots", "[game]\ninnings = 2\n[pots]\nenabled = true\n");
  const teams = [];
  for (const name of ["Foxes", "Owls", "Herons"]) teams.push(await register(at, name, slug));
  const [fox, owl, heron] = teams;
  const cup = { leagueId, name: "Cup", teamIds: [fox.teamId, owl.teamId], seeding: "AS_GIVEN", terms: {} };
  await commissioner.mutate("tournamentCreate", cup);
  const [{ id: gameId }] = (await fox.ask("{ viewer { games { nodes { id } } } }")).viewer.games.nodes;

  const page = await visit(`/games/${gameId}`, { ...PHONE, at, as: heron });
  await page.clock.install();
  await page.reload();
  const pots = page.getByRole("region", { name: "Pots" });
  await button(pots, "Stake on hits").click();
  await page.getByLabel("How much").selectOption("More than that");
  await page.getByLabel("Coins", { exact: true }).fill("120");
  await audit(page, "stake");
  await button(page, "Place the stake").click();
  await expect(pots).toContainText("Herons staked 120 coins.");
  await audit(page, "lobby-pots");

  for (const side of [fox, owl]) await side.mutate("gameStandingOrdersSet", { gameId, standingOrders: "NEVER" });
  for (const side of [fox, owl]) await side.mutate("gameReady", { gameId });
  await expect(pots).toContainText(/Herons staked 120 coins, and got (\d+|none) back/);
  const { game } = await heron.ask(`{ game(id: "${gameId}") { pots { count } result { winner } } }`);
  await expect(pots).toContainText(new RegExp(`Hits\\s*${game.pots[1].count}(?!\\d)`));
  await page.clock.fastForward(30_000);

  const winner = await visit("/feats", { ...PHONE, at, as: game.result.winner === "HOME" ? fox : owl });
  await expect(winner.getByRole("region", { name: "This week" })).toContainText("Today: a win.");
  await audit(winner, "feats");

  await expect
    .poll(
      async () => (await office.admin.ask(`{ activity(leagueId: "${leagueId}") { events { name } } }`)).activity.events,
    )
    .not.toEqual([]);
  const admin = await visit("/activity", { ...PHONE, at, as: office.admin });
  await admin.getByLabel("League").selectOption("Pots");
  await expect(admin.getByRole("row", { name: /Screen viewed: Game/ })).toBeVisible();
  await audit(admin, "activity");
});
