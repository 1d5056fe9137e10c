import { eventsOf, register } from "./support/api";
import { DESKTOP, PHONE, button, expect, link, test } from "./support/fixtures";
import { calls, expectWholeRecord, gameIdOf, hasCall, result } from "./support/game";

const connection = (page) => page.getByRole("status", { name: "Connection" });
const answers = async (server, id) =>
  (await eventsOf(server, id)).filter(({ decidedBy }) => decidedBy === "MANAGER").length;
const isDecision = (request) => request.postData()?.includes("gameDecide");

test("two browsers play while a third watches, across a crash and a restart", async ({ server, visit }) => {
  test.slow(true, "Three browsers draw every turn of a whole game.");
  const [fox, owl] = [await register(server, "Foxes"), await register(server, "Wrens")];
  const [home, away] = [await visit("/", { ...DESKTOP, as: fox }), await visit("/", { ...PHONE, as: owl })];
  await button(home, /^Challenge a team/).click();
  await button(home, "Pick a team").click();
  await home.getByLabel("Find a team or a manager").fill(owl.username);
  await button(home, new RegExp(`^Wrens ${owl.username} `)).click();
  await home.getByLabel("Clock").selectOption({ index: 2 });
  await button(home, "Send the challenge").click();

  await link(away.getByRole("main"), /Waiting for you/).click();
  await button(away, "Accept").click();
  await away.getByLabel("Message", { exact: true }).fill("Good luck");
  await button(away, "Send").click();
  await expect(home.getByRole("log")).toContainText("Good luck");
  await button(home, "Change the lineup").click();
  await button(home, "Move batter 2 up").click();
  const [, leadOff] = /^(.*) \(/.exec(
    await home
      .getByLabel("Batter 1", { exact: true })
      .locator(":checked")
      .textContent()
      .then((text) => text.trim()),
  );
  await button(home, "Use this lineup").click();
  await expect(away.getByRole("region", { name: "Home" }).getByRole("listitem").first()).toContainText(leadOff);
  for (const page of [home, away]) await button(page, "Ready").click();

  await hasCall(home);
  const watcher = await visit(`/games/${gameIdOf(home)}`);
  await expect(home.getByRole("banner")).toContainText("1 watching");
  const pages = [home, away, watcher];

  async function interrupt(signal) {
    await server.stop(signal);
    for (const page of pages) await expect(connection(page)).toHaveText("Connecting…");
    await server.start();
  }

  // The other side plays on while the server goes, so a call may be on its way.
  let made = 0;
  async function play(page) {
    while (await hasCall(page)) {
      await calls(page).first().click();
      if (++made === 30) await interrupt("SIGKILL");
      else if (made === 90) await interrupt("SIGTERM");
    }
  }
  await Promise.all([play(home), play(away)]);

  for (const page of pages) {
    await expect(result(page)).toBeVisible();
    await expect(connection(page)).toHaveText("Connected");
    await expectWholeRecord(page, server);
  }
  expect(await answers(server, gameIdOf(home))).toBe(made);
  await button(home, /^Chat/).click();
  await expect(home.getByRole("log").getByText("Good luck")).toHaveCount(1);
});

test("a call made offline is sent once on return", async ({ server, visit }) => {
  const fox = await register(server, "Foxes");
  const id = await fox.createGame({ mode: "VS_AI" });
  const page = await visit(`/games/${id}`, { ...PHONE, as: fox });
  const sent = [];
  page.on("request", (request) => isDecision(request) && sent.push(request));

  await page.getByRole("list", { name: "Chart" }).first().waitFor();
  await page.context().setOffline(true);
  await expect(connection(page)).toHaveText("Offline");
  for (let taps = 0; taps < 3; taps++) await calls(page).first().tap({ force: true });
  await expect(page.getByText("Your call is saved")).toBeVisible();
  expect(await answers(server, id)).toBe(0);

  await page.context().setOffline(false);
  await hasCall(page);
  await expectWholeRecord(page, server);
  expect([sent.length, await answers(server, id)]).toEqual([1, 1]);
});

test("a call whose answer is lost counts once, and one that never left outlives its tab", async ({ server, visit }) => {
  const fox = await register(server, "Foxes");
  const id = await fox.createGame({ mode: "VS_AI" });
  const page = await visit(`/games/${id}`, { ...PHONE, as: fox });
  let tries = 0;
  await page.route("**/graphql", async (route) => {
    if (!isDecision(route.request()) || ++tries === 2) return route.continue();
    if (tries === 1) await route.fetch();
    return route.abort();
  });

  await calls(page).first().tap();
  await hasCall(page);
  expect([tries, await answers(server, id)]).toEqual([2, 1]);

  await calls(page).first().tap();
  await expect.poll(() => tries).toBeGreaterThan(2);
  await page.close();
  await (await page.context().newPage()).goto("/");
  await expect.poll(() => answers(server, id)).toBe(2);
});

test("a token is renewed unnoticed, and a session that has ended leads to the sign-in", async ({ server, visit }) => {
  const fox = await register(server, "Foxes");
  const page = await visit("/cards", { ...PHONE, as: { session: { ...fox.session, accessToken: "expired" } } });
  await expect(page.getByText("15 cards")).toBeVisible();
  await expect(connection(page)).toHaveText("Connected");

  await fox.mutate("accountSignOut", { refreshToken: fox.session.refreshToken });
  await expect(page).toHaveURL("/sign-in?next=/cards");
});

test("a list shows that it is loading, that it failed, and that it is empty", async ({ server, visit }) => {
  const page = await visit("/", { ...PHONE, as: await register(server, "Foxes") });
  await link(page, "History").waitFor();
  let fail;
  const failing = new Promise((resolve) => (fail = resolve));
  await page.route("**/graphql", (route) => failing.then(() => route.abort()));
  await link(page, "History").tap();
  await page.getByRole("heading", { level: 1, name: /history/i }).waitFor();
  await expect(page.getByText("Loading…")).toBeAttached();
  fail();
  await expect(page.getByRole("alert")).toContainText("The server cannot be reached");
  await page.unrouteAll({ behavior: "wait" });
  await button(page, "Try again").tap();
  await expect(page.getByText("Your finished games will be here")).toBeVisible();
});
