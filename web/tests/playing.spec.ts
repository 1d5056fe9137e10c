import { PASSWORD, eventsOf, playUntil, register } from "./support/api";
import { DESKTOP, PHONE, button, confirm, expect, link, test } from "./support/fixtures";
import { NEEDED_TO_DECIDE, outOfSight } from "./support/fit";
import { calls, expectWholeRecord, gameIdOf, hasCall, result } from "./support/game";

test.describe.configure({ mode: "parallel" });

test("a new user registers and finishes a game against the computer on a phone", async ({ server, visit }) => {
  const page = await visit("/");
  await link(page, "Start a team").tap();
  await page.getByLabel("Username", { exact: true }).fill("newcomer");
  await page.getByLabel("Email").fill("newcomer@example.com");
  await page.getByLabel("Password").fill("short");
  await page.getByLabel("Team name").fill("Foxes");
  await button(page, "Start my team").tap();
  await expect(page.getByLabel("Password")).toHaveAttribute("aria-invalid", "true");
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Start my team").tap();
  await button(page, "Play the computer").tap();

  await page.getByRole("region", { name: "Batter" }).getByRole("list", { name: "Chart" }).waitFor();
  while (await hasCall(page)) {
    expect(await page.evaluate(outOfSight, NEEDED_TO_DECIDE)).toEqual([]);
    await calls(page).first().tap();
  }
  await expect(result(page)).toContainText(/(You win|Computer won).*\+\d+ XP/);
  await expectWholeRecord(page, server);

  const events = await eventsOf(server, gameIdOf(page));
  await button(page, "Check the dice").tap();
  const dice = events.filter(({ __typename }) => __typename === "DiceRolled").length;
  await expect(page.getByRole("dialog")).toContainText(`all ${dice} dice follow from it`);
  await button(page, "Close").tap();

  await link(page, "Home").tap();
  await link(page, "History").tap();
  await link(page, /Computer.*Foxes/).tap();
  await expectWholeRecord(page, server);
  await button(page, "Box").tap();
  await expect(page.getByRole("columnheader", { name: "Batting" })).toHaveCount(2);
  await button(page, "Field").tap();
  const slider = page.getByRole("slider", { name: "Replay" });
  await expect(slider).toHaveAttribute("aria-valuetext", /^Play (\d{2,}) of \1$/);
  await expect(slider).toHaveValue(await slider.getAttribute("max"));
  await slider.fill("1");
  await expect(page.getByRole("banner")).toContainText("1st");
  const { commentary } = events.find(({ __typename }) => __typename === "SwingTaken");
  const [, face, outcome] = /rolls (\d+) .*: (.+)\.$/.exec(commentary);
  const inUse = page.getByRole("region", { name: commentary.includes("the pitcher's") ? "Pitcher" : "Batter" });
  await expect(inUse).toContainText("Chart in use");
  await expect(inUse.locator("[aria-current]")).toContainText(outcome);
  await expect(
    page.getByRole("list", { name: "Dice" }).getByRole("listitem").nth(1).getByRole("img"),
  ).toHaveAccessibleName(`Rolled ${face}`);
});

test("five calls leave the charts in sight, and so do four on a short phone", async ({ server, visit }) => {
  const [fox, owl] = [await register(server, "Foxes"), await register(server, "Owls")];
  const gameId = await fox.createGame({ mode: "ASYNC", opponentTeamId: owl.teamId, standingOrders: "ALWAYS" });
  await owl.mutate("gameAccept", { gameId, deckId: owl.deckId, standingOrders: "ALWAYS" });
  async function decide(kind) {
    const { decision } = await playUntil(gameId, { HOME: fox }, () => true);
    const optionId = decision.options.find((option) => option.kind === kind).id;
    await fox.mutate("gameDecide", { gameId, decisionId: decision.id, optionId });
  }
  async function expectInSight(user, height, leastCalls) {
    const page = await visit(`/games/${gameId}`, { ...PHONE, viewport: { width: 390, height }, as: user });
    await hasCall(page);
    await page.getByRole("region", { name: "Batter" }).getByRole("list", { name: "Chart" }).waitFor();
    expect(await calls(page).count()).toBeGreaterThanOrEqual(leastCalls);
    await expect.poll(() => page.evaluate(outOfSight, NEEDED_TO_DECIDE)).toEqual([]);
  }

  await decide("INTENTIONAL_WALK");
  await expectInSight(fox, 664, 4);
  await decide("INTENTIONAL_WALK");
  await decide("PITCH");
  // A steal that cannot succeed is not offered.
  await expectInSight(owl, 844, 4);
});

test("a game is played by keyboard alone", async ({ server, visit }) => {
  const [fox, page] = [await register(server, "Foxes"), await visit("/sign-in", DESKTOP)];
  const { keyboard } = page;
  async function tabTo(target) {
    await target.waitFor();
    for (
      let presses = 0;
      presses < 40 && !(await target.evaluate((element) => element === document.activeElement));
      presses++
    )
      await keyboard.press("Tab");
    await expect(target).toBeFocused();
  }

  await tabTo(page.getByLabel("Username or email"));
  await keyboard.type(fox.username);
  await keyboard.press("Tab");
  await keyboard.type(`${PASSWORD}\n`);
  await tabTo(button(page, "Play the computer"));
  await keyboard.press("Enter");

  await hasCall(page);
  await keyboard.press("p");
  await expect(page.getByRole("dialog", { name: "Bullpen" })).toBeVisible();
  await keyboard.press("Escape");
  for (let turn = 0; await hasCall(page); turn++) await keyboard.press(turn % 2 ? "1" : "Space");
  await expect(page.getByRole("banner")).toContainText("Final");
  await keyboard.press("ArrowLeft");
  await expect(page.getByRole("banner")).not.toContainText("Final");

  const finished = page.url();
  await tabTo(button(page, "Rematch"));
  await keyboard.press("Enter");
  await expect(page).not.toHaveURL(finished);
  expect(await hasCall(page)).toBe(true);
});

test("the dice roll for every viewer, unless they ask for less motion", async ({ server, visit }) => {
  const fox = await register(server, "Foxes");
  const path = `/games/${await fox.createGame({ mode: "VS_AI" })}`;
  const moving = { ...PHONE, reducedMotion: "no-preference" };
  const pages = [await visit(path, { ...moving, as: fox }), await visit(path, moving), await visit(path)];
  for (const page of pages) {
    await expect(page.getByRole("status", { name: "Connection" })).toHaveText("Connected");
    await page.getByText("Play ball!").waitFor();
    await page.evaluate(() =>
      addEventListener("animationstart", ({ animationName }) => (window.hasRolled ||= animationName === "tumble")),
    );
  }
  await calls(pages[0]).first().tap();
  for (const page of pages)
    await page
      .getByRole("img", { name: /^Rolled/ })
      .first()
      .waitFor();
  expect(await Promise.all(pages.map((page) => page.evaluate(() => !!window.hasRolled)))).toEqual([true, true, false]);
});

test("two teams meet by matchmaking, undo, change the lineup and concede", async ({ server, visit }) => {
  // Anyone can bat for a designated hitter, but not for a man whose position nobody else can fill.
  const owl = await register(server, "Owls");
  const { deck } = await owl.ask("query ($id: ID!) { deck(id: $id) { lineup { position card { id } } } }", {
    id: owl.deckId,
  });
  const lineup = deck.lineup.map(({ position, card }) => ({ position, cardId: card.id }));
  lineup.sort((a, b) => Number(b.position === "DESIGNATED_HITTER") - Number(a.position === "DESIGNATED_HITTER"));
  await owl.mutate("deckUpdate", { deckId: owl.deckId, lineup });
  const [home, away] = [
    await visit("/", { ...PHONE, as: await register(server, "Foxes") }),
    await visit("/", { ...PHONE, as: owl }),
  ];
  await button(home, "Find a match").tap();
  await button(home, "Stop looking").tap();
  await button(home, "Find a match").tap();
  await home.getByText("Looking for a team").waitFor();
  await button(away, "Find a match").tap();

  await expect(away.getByRole("status", { name: "Turn" })).toContainText("Waiting for Foxes");
  await expect(away.getByRole("timer")).toBeVisible();
  await button(home, /^Pitch/).tap();
  await expect(away.getByRole("status", { name: "Turn" })).toContainText("Your call");
  await button(home, "Undo").tap();
  await expect(away.getByRole("status", { name: "Turn" })).toContainText("Waiting for Foxes");
  await button(home, /^Pitch/).tap();

  await hasCall(away);
  await button(away, "Bench").tap();
  await button(away, /^Have .* bat for/)
    .first()
    .tap();
  await button(home, "Plays").tap();
  await expect(home.getByRole("list", { name: "Plays" })).toContainText("bats for");

  await hasCall(home);
  await button(home, "Bench").tap();
  await button(home, "Rearrange the defence").tap();
  await home.getByLabel("Position of batter 1").selectOption("PITCHER");
  await button(home, "Make the change").tap();
  await expect(home.getByRole("dialog").getByRole("alert")).toBeVisible();
  await button(home, "Close").tap();

  await button(away, "More").tap();
  await confirm(away, "Concede");
  await expect(result(home)).toContainText(/You win.*\+16 rating.*conceded/);
});

test("a private game over days is taken by its link, and standing orders play it out", async ({ server, visit }) => {
  const host = await visit("/", { ...PHONE, as: await register(server, "Foxes") });
  await button(host, /^Challenge a team/).tap();
  const sheet = host.getByRole("dialog");
  await sheet.getByLabel("Over days").check();
  await sheet.getByLabel("Private").check();
  await button(sheet, "Post the game").tap();
  await host.getByLabel("Standing orders").selectOption("NEVER");
  await button(host, "Save").tap();
  await button(host, "Saved").waitFor();
  const url = await host.getByLabel("Link for an opponent").inputValue();

  const [owl, guest] = [await register(server, "Owls"), await visit(url.split("#")[0])];
  await expect(guest.getByText("This game is private")).toBeVisible();
  await owl.mutate("teamStandingOrdersSet", { teamId: owl.teamId, mode: "ASYNC", standingOrders: "NEVER" });
  await guest.goto(url);
  await link(guest, "Sign in to take the seat").tap();
  await guest.getByLabel("Username or email").fill(owl.username);
  await guest.getByLabel("Password").fill(PASSWORD);
  await button(guest, "Sign in").tap();
  await button(guest, "Accept").tap();
  for (const page of [host, guest]) await expect(result(page)).toContainText(/You win| won/);
});
