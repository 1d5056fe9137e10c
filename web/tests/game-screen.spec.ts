// The game screen fits small phones, and says what its numbers and refusals mean.
import { playUntil, register } from "./support/api";
import { audit } from "./support/audit";
import { NEEDED_TO_DECIDE, SMALL_PHONES, atEachSize, expectLegible, outOfSight } from "./support/fit";
import { DESKTOP, PHONE, button, expect, test } from "./support/fixtures";
import { calls, hasCall, result } from "./support/game";

const SIZES = [
  ...SMALL_PHONES,
  { width: 390, height: 664 },
  { width: 844, height: 390 },
  PHONE.viewport,
  DESKTOP.viewport,
];
const SMALLEST_FIELD = { width: 120, height: 80 };
const NARROWEST = { ...PHONE, viewport: SMALL_PHONES[0] };
/** A steal that cannot succeed is not offered, so these make every steal possible. */
const EASY_STEALS = "[game.contests]\nsteal_of_second = -10\nsteal_of_third = -10\n";

test.describe.configure({ mode: "parallel" });

/** A game over days at its first pitch, with `home` in the field. */
async function startGame(home, away, terms = {}) {
  const input = { mode: "ASYNC", opponentTeamId: away.teamId, standingOrders: "ALWAYS", ...terms };
  const gameId = await home.createGame(input);
  await away.mutate("gameAccept", { gameId, deckId: away.deckId, standingOrders: "ALWAYS" });
  const sides = { HOME: home, AWAY: away };
  async function decide(kind) {
    const { decision } = await playUntil(gameId, sides, () => true);
    const optionId = decision.options.find((option) => option.kind === kind).id;
    await sides[decision.side].mutate("gameDecide", { gameId, decisionId: decision.id, optionId });
  }
  return { gameId, path: `/games/${gameId}`, sides, decide };
}

async function optionsOf(user, gameId) {
  const query = `query ($gameId: ID!) { game(id: $gameId) { decision { id options {
    id kind label winProbability runners { contest { rollNeeded } } substitutions { player { name } } } } } }`;
  return (await user.ask(query, { gameId })).game.decision?.options;
}

async function expectUsable(page, name) {
  await expect(page.getByRole("list", { name: "Chart" })).toHaveCount(2);
  await page.evaluate(() => document.fonts.ready);
  await atEachSize(page, SIZES, async (size) => {
    await expectLegible(page, name);
    expect.soft(await page.evaluate(outOfSight, NEEDED_TO_DECIDE), `${name} at ${size}`).toEqual([]);
    const field = await page.getByRole("group", { name: "Bases" }).boundingBox();
    expect.soft(field.width, `the field at ${size}`).toBeGreaterThanOrEqual(SMALLEST_FIELD.width);
    expect.soft(field.height, `the field at ${size}`).toBeGreaterThanOrEqual(SMALLEST_FIELD.height);
  });
}

test("the field, both charts, the tutorial's note and five calls are in sight at every size", async ({
  office,
  visit,
}) => {
  const at = office.server;
  const { slug } = await office.createLeague("Runners", EASY_STEALS);
  const fox = await register(at, "Harbor Foxes of the Northern Coast", slug);
  const owl = await register(at, "Ridge Owls of the Southern Valley", slug);
  for (const user of [fox, owl]) await user.mutate("tutorialSet", { action: "RESET" });
  const game = await startGame(fox, owl);

  const fielding = await visit(game.path, { ...NARROWEST, at, as: fox });
  await expect(fielding.getByRole("complementary")).toContainText("You are pitching");
  await expectUsable(fielding, "first-pitch");
  await fielding.close();

  for (const kind of ["INTENTIONAL_WALK", "INTENTIONAL_WALK", "PITCH"]) await game.decide(kind);
  const page = await visit(game.path, { ...NARROWEST, at, as: owl });
  const note = page.getByRole("complementary", { name: "Tutorial" });
  await expect(calls(page)).toHaveCount(5);
  await expect(note).toContainText("Two rolls make a play");
  await expectUsable(page, "five-calls");
  await audit(page, "five-calls");

  const steal = (await optionsOf(owl, game.gameId)).find(({ label }) => label.startsWith("Steal third"));
  const safe = (steal.runners[0].contest.rollNeeded - 1) * 5;
  await expect(button(page, /^Steal third/)).toContainText(`${safe}% safe`);
  await atEachSize(page, [DESKTOP.viewport], () =>
    expect(button(page, /^Steal third/)).toContainText(`${safe}% chance to be safe`),
  );

  await button(note, "Got it").tap();
  await expect(note).toContainText("You are batting");
  await button(page, /^Swing away/).tap();
  await expect(page.getByRole("list", { name: "Dice" })).toBeVisible();
  await expectUsable(page, "after-a-swing");
  await atEachSize(page, [DESKTOP.viewport], async () => {
    const caption = await page.getByRole("list", { name: "Dice" }).getByRole("listitem").first().innerText();
    const [, die, control, total] = /Pitch (\d+)\+(\d+)=(\d+)\s+vs On-Base \d+/.exec(caption);
    expect(Number(die) + Number(control)).toBe(Number(total));
  });

  await fox.mutate("gameConcede", { gameId: game.gameId });
  await expect(result(page)).toBeVisible();
  await expectUsable(page, "final");
});

test("a spectator finds every result and call explained under Help", async ({ server, visit }) => {
  const fox = await register(server, "Foxes");
  const page = await visit(`/games/${await fox.createGame({ mode: "VS_AI" })}`, NARROWEST);
  await button(page, "Help").tap();
  const sheet = page.getByRole("dialog");
  await button(sheet, "Advantage").waitFor();
  await audit(page, "help-topics");
  const explained = {
    "Chart results": ["PU", "SO", "GB", "FB", "BB", "1B", "1B+", "2B", "3B", "HR"],
    "Reading a card": ["Control", "On-Base", "Speed", "2B+1", "IP", "pts"],
    "Calls at bat": ["Swing away", "Bunt", "Hit and run", "Steal", "Double steal", "Send or Hold"],
    "Calls in the field": ["Pitch", "Walk intentionally", "Infield in", "Outfield shallow", "Outfield deep", "Throw"],
    "The numbers on a button": ["To win", "Advantage", "Safe", "Out"],
  };
  for (const [topic, terms] of Object.entries(explained)) {
    await button(sheet, topic).tap();
    await expect(sheet.locator("b")).toContainText(terms.map((term) => `${term}:`));
    await expect(sheet.locator("b").first()).toBeInViewport();
    await expectLegible(page, `help-${topic}`);
    await button(sheet, "All topics").tap();
  }
});

/** Has the catcher lead off, in a deck with no other. Gives his name. */
async function leadOffWithOnlyCatcher(user) {
  const card = "id template { name hitter { positions { position } } }";
  const query = `query ($id: ID!) { deck(id: $id) { cards { ${card} } lineup { position card { ${card} } } } }`;
  const { deck } = await user.ask(query, { id: user.deckId });
  const canCatch = ({ template }) => template.hitter?.positions.some(({ position }) => position === "CATCHER");
  const catcher = deck.lineup.find(({ position }) => position === "CATCHER");
  const others = deck.lineup.filter((spot) => spot !== catcher);
  const kept = deck.cards.filter((card) => card.id === catcher.card.id || !canCatch(card));
  const hasBench = kept.filter(({ template }) => template.hitter).length > deck.lineup.length;
  if (!hasBench || others.some(({ card }) => canCatch(card))) return undefined;
  await user.mutate("deckUpdate", {
    deckId: user.deckId,
    cardIds: kept.map(({ id }) => id),
    lineup: [catcher, ...others].map(({ position, card }) => ({ position, cardId: card.id })),
  });
  return catcher.card.template.name;
}

test("Bench and Bullpen give the true reason why nobody can come in", async ({ server, visit }) => {
  let owl, catcher;
  // A starter pack may have a second catcher in its lineup.
  while (!catcher) {
    owl = await register(server, "Owls");
    catcher = await leadOffWithOnlyCatcher(owl);
  }
  const game = await startGame(await register(server, "Foxes"), owl);
  const batting = await visit(game.path, { ...PHONE, as: owl });
  await button(batting, "Bench").tap();
  await expect(batting.getByRole("note")).toHaveText("You can make a change when it is your call.");

  const fielding = await visit(game.path, { ...PHONE, as: game.sides.HOME });
  await button(fielding, "Bullpen").tap();
  await expect(fielding.getByRole("note")).toContainText("A starter may leave from the 5th inning");

  await game.decide("PITCH");
  await expect(batting.getByRole("note")).toHaveText(`${catcher} has to stay in: he is your only catcher.`);
  await expect(button(batting, /bat for/)).toHaveCount(0);
  await expect(fielding.getByRole("note")).toHaveText("You can make a change when it is your call.");
});

/** Plays plainly until the manager is asked for the sake of a change alone. Gives the game and the best change. */
async function askedForAChange(user) {
  const isChange = ({ kind }) => ["PINCH_HIT", "PINCH_RUN", "PITCHING_CHANGE"].includes(kind);
  for (;;) {
    const gameId = await user.createGame({ mode: "VS_AI", standingOrders: "WHEN_IT_MATTERS" });
    for (let options; (options = await optionsOf(user, gameId));) {
      const [plain] = options;
      const good = options.filter(({ winProbability }) => winProbability - plain.winProbability >= 0.005);
      if (good.length && good.every(isChange)) {
        return { gameId, best: good.sort((a, b) => b.winProbability - a.winProbability)[0] };
      }
      let answers = 0;
      await playUntil(gameId, { HOME: user }, () => answers++ > 0);
    }
  }
}

test("a change that a manager is asked about is on the dock", async ({ server, visit }) => {
  const fox = await register(server, "Foxes");
  const { gameId, best } = await askedForAChange(fox);
  const page = await visit(`/games/${gameId}`, { ...DESKTOP, as: fox });
  await hasCall(page);
  await expectUsable(page, "asked-for-a-change");
  await calls(page).filter({ hasText: best.label }).click();
  const { name } = best.substitutions[0].player;
  await expect(page.getByRole("region", { name: "Plays" })).toContainText(
    new RegExp(`${name} (replaces|bats for|runs for)`),
  );
});

test("where advice is hidden, the dock leads to the changes", async ({ office, visit }) => {
  const at = office.server;
  const { slug } = await office.createLeague("No hints", "[ranked]\nhide_advice = true\n");
  const fox = await register(at, "Foxes", slug);
  const owl = await register(at, "Owls", slug);
  const mayRelieve = ({ decision }) =>
    decision?.side === "HOME" && decision.options.some(({ kind }) => kind === "PITCHING_CHANGE");
  let game;
  // In a rout, nothing may matter.
  do {
    game = await startGame(fox, owl, { isRanked: true, standingOrders: "WHEN_IT_MATTERS" });
  } while (!mayRelieve(await playUntil(game.gameId, game.sides, mayRelieve)));

  const page = await visit(game.path, { ...NARROWEST, at, as: fox });
  await button(page, /^Bring in a reliever/).tap();
  await expect(button(page.getByRole("dialog", { name: "Bullpen" }), /^Bring in .* to pitch$/).first()).toBeVisible();
});

test("a half-typed message outlives a look at the field", async ({ server, visit }) => {
  const fox = await register(server, "Foxes");
  const game = await startGame(fox, await register(server, "Owls"));
  const page = await visit(game.path, { ...PHONE, as: fox });
  await button(page, "Chat").tap();
  await page.getByLabel("Message", { exact: true }).fill("Good lu");
  await button(page, "Field").tap();
  await button(page, "Chat").tap();
  await expect(page.getByLabel("Message", { exact: true })).toHaveValue("Good lu");
});
