import { register } from "./support/api";
import { audit } from "./support/audit";
import { DESKTOP, PHONE, button, confirm, expect, link, region, test } from "./support/fixtures";

const SMALL_PHONE = { ...PHONE, viewport: { width: 320, height: 568 } };

test("a gauntlet pays what it says, and a double tap drafts no second card", async ({ office, visit }) => {
  const rules = "[game]\ninnings = 1\n[rewards]\ngames_a_day = 1\n[gauntlet]\nlosses = 99\n";
  const league = await office.createLeague("Gauntlets", rules);
  const fox = await register(office.server, "Foxes", league.slug);
  await fox.mutate("teamStandingOrdersSet", { teamId: fox.teamId, mode: "VS_AI", standingOrders: "NEVER" });
  const page = await visit("/gauntlet", { ...SMALL_PHONE, at: office.server, as: fox });
  await expect(region(page, "Entry")).toContainText(
    /A win pays 125 coins.*After 1 game against the computer in one day.*a win pays 25.*Foxes pays/,
  );
  await audit(page, "gauntlet-entry");
  await confirm(page, "Enter for 100 coins");

  // The second tap of the two comes after the next cards have arrived.
  const firstCard = region(page, "Draft").getByRole("button").first();
  await firstCard.tap();
  await audit(page, "gauntlet-chosen");
  await firstCard.tap();
  await page.getByText("Pick 2 of").waitFor();
  await firstCard.tap();
  await expect(firstCard).toHaveAccessibleName(/^Draft /);
  const fields = "id status picks { id } offer { id }";
  const { team } = await fox.ask(`{ team(id: "${fox.teamId}") { gauntlets { nodes { ${fields} } } } }`);
  let [run] = team.gauntlets.nodes;
  expect(run.picks).toHaveLength(1);

  const pick = async () => {
    const input = { gauntletId: run.id, templateId: run.offer[1]?.id ?? run.offer[0].id };
    run = (await fox.mutate("gauntletPick", input, `gauntlet { ${fields} }`)).gauntlet;
  };
  await pick();
  await firstCard.tap();
  await expect(page.getByRole("alert")).toContainText("The draft is at pick 3, so no card was taken.");
  while (run.status === "DRAFTING") await pick();

  await page.reload();
  await expect(region(page, "Run")).toContainText("A win pays 125 coins.");
  const coins = async () => (await fox.ask(`{ team(id: "${fox.teamId}") { coins } }`)).team.coins;
  const result = region(page, "Result");
  await button(page, "Play game 1").tap();
  await expect(result).toContainText(/\+\d+ coins/);
  await expect(result).toContainText(`+${(await coins()) - 900} coins`);
  await audit(page, "gauntlet-paid");

  for (let hasWon = false; !hasWon;) {
    await link(page, "Back to the gauntlet").tap();
    await expect(region(page, "Run")).toContainText("A win pays 25 coins for the rest of today");
    await button(page, /^Play game/).tap();
    await expect(result).toContainText("The usual reward is used up for today");
    hasWon = (await result.textContent()).includes("You win");
  }
  await expect(result).toContainText("+25 coins");
  await expect(result).not.toContainText("No reward");
});

test("a stake says in coins what can be won or lost, and whose they are", async ({ office, visit }) => {
  const at = office.server;
  const league = await office.createLeague("Stakes", "[game]\ninnings = 3\n[pots]\nenabled = true\n");
  const teams = [];
  for (const name of ["Foxes", "Owls", "Herons"]) teams.push(await register(at, name, league.slug));
  const [fox, owl, heron] = teams;
  const cup = { leagueId: league.id, name: "Cup", teamIds: [fox.teamId, owl.teamId], seeding: "AS_GIVEN", terms: {} };
  await league.commissioner.mutate("tournamentCreate", cup);
  const [{ id }] = (await fox.ask("{ viewer { games { nodes { id } } } }")).viewer.games.nodes;
  await expect.poll(async () => (await fox.ask(`{ game(id: "${id}") { pots { kind } } }`)).game.pots).toHaveLength(4);

  const page = await visit(`/games/${id}`, { ...SMALL_PHONE, at, as: heron });
  const pots = region(page, "Pots");
  await expect(pots).toContainText(/Under \d+: lose it all\s*\d+\+: lose \d+%/);
  // A short game's pot of home runs has one count for all three thresholds.
  await expect(pots).not.toContainText(/\b(\d+)\+: (win|lose) \d+%\s*\1\+:/);
  await pots.scrollIntoViewIfNeeded();
  await audit(page, "pots");
  await button(pots, "Stake on hits").tap();
  const sheet = page.getByRole("dialog");
  await expect(sheet).not.toContainText("Fold");
  await expect(sheet).toContainText("Herons pays, and has 1,000 coins.");
  await sheet.getByLabel("How much").selectOption("As much as you can: 1,000 coins");
  await expect(sheet.getByRole("row").nth(1)).toContainText("Lose 1,000 coins");
  await audit(page, "stake-all");

  await league.commissioner.mutate("coinsGrant", { teamId: heron.teamId, amount: 500, reason: "a gift" });
  await button(sheet, "Place the stake").tap();
  await expect(sheet.getByRole("alert")).toContainText("This would now stake 1500 coins, so nothing was staked.");
  await expect(sheet.getByRole("row").nth(1)).toContainText("Lose 1,500 coins");
  await button(sheet, "Place the stake").tap();
  await expect(pots).toContainText("Herons staked 1,500 coins.");

  await page.setViewportSize(DESKTOP.viewport);
  await audit(page, "pots");
  await page.setViewportSize(SMALL_PHONE.viewport);
  await page.goto("/feats");
  await audit(page, "feats");
});
