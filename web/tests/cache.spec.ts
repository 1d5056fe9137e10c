// The cache makes a screen appear at once, and never shows what a mutation has changed or what another user saw.
import { PASSWORD, register } from "./support/api";
import { DESKTOP, button, expect, holdBack, link, test } from "./support/fixtures";

const cards = (page) => page.getByRole("main").locator(".card-grid > li");
const loading = (page) => page.getByText("Loading…");

/** Holds back the requests for one query, so that only the cache can fill its screen. Gives a way to let them go. */
const holdQuery = (page, name) =>
  holdBack(page, "**/graphql", (request) => request.postDataJSON().operationName === name);

/** Gives a check that the browser has not loaded the page anew since this call. */
async function watchForPageLoads(page) {
  await page.evaluate(() => (window.isSamePage = true));
  return async () => expect(await page.evaluate(() => window.isSamePage)).toBe(true);
}

test("a mutation updates the header, and a cached screen does not show what it changed", async ({ server, visit }) => {
  const page = await visit("/cards", { ...DESKTOP, as: await register(server, "Foxes") });
  await expect(cards(page)).toHaveCount(15);
  await expect(page.getByRole("banner")).toContainText("1,000 coins");
  const expectSamePage = await watchForPageLoads(page);

  const release = await holdQuery(page, "Collection");
  await link(page, "Packs").click();
  await button(page, /^Buy and open 200/).waitFor();
  await link(page, "Collection").click();
  await expect(cards(page)).toHaveCount(15);

  await link(page, "Packs").click();
  await button(page, /^Buy and open 200/).click();
  await button(page, "Turn them all over").click();
  await button(page, "Done").click();
  await expect(page.getByRole("banner")).toContainText("800 coins");

  await link(page, "Collection").click();
  await page.getByRole("search").waitFor();
  await expect(loading(page)).toBeAttached();
  await expect(cards(page)).toHaveCount(0);
  release();
  await expect(cards(page)).toHaveCount(20);
  await expectSamePage();
});

for (const reply of ["cached", "on its way"]) {
  test(`a second user on the same page sees nothing of the first, whose inbox is ${reply}`, async ({
    server,
    visit,
  }) => {
    const fox = await register(server, "Foxes");
    const owl = await register(server, "Owls");
    const heron = await register(server, "Herons");
    await heron.mutate("managerInvite", { teamId: heron.teamId, username: fox.username });
    // Without a socket nothing makes the inbox stale, so only the change of user can take it out of the cache.
    const page = await visit("about:blank", { ...DESKTOP, as: fox });
    await page.routeWebSocket("**/graphql", () => {});
    await page.goto("/inbox");
    await link(page, /Herons/).waitFor();
    const expectSamePage = await watchForPageLoads(page);

    const release = await holdQuery(page, "Inbox");
    if (reply === "on its way") {
      await link(page, /Profile/).click();
      await button(page, "Sign out").waitFor();
      await link(page, /^Inbox/).click();
      await link(page, /Herons/).waitFor();
    }

    await link(page, /Profile/).click();
    await button(page, "Sign out").click();
    await link(page, "Sign in").click();
    await page.getByLabel("Username or email").fill(owl.username);
    await page.getByLabel("Password").fill(PASSWORD);
    await button(page, "Sign in").click();
    await expect(page.getByRole("banner")).toContainText("Owls");

    await link(page, /^Inbox/).click();
    await page.getByRole("heading", { name: "Inbox" }).waitFor();
    await expect(loading(page)).toBeAttached();
    await expect(page.locator("body")).not.toContainText(/Herons|Foxes/);
    release();
    await link(page, /Welcome to the club/).waitFor();
    await expect(page.locator("body")).not.toContainText(/Herons|Foxes/);
    await expectSamePage();
  });
}
