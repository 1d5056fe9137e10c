// What Back, a second tab, a lost reply and an old or small browser must not cost the user.
import { eventsOf, register } from "./support/api";
import { DESKTOP, PHONE, button, expect, link, test } from "./support/fixtures";
import { calls, hasCall } from "./support/game";

const SMALL_PHONE = { ...PHONE, viewport: { width: 320, height: 568 } };

const cards = (scope) => scope.locator(".card-grid > li");
const sheets = (page) => page.getByRole("dialog");
const back = (page) => page.evaluate(() => history.back());
const scrolled = (page) => page.evaluate(() => Math.round(scrollY));

test("Back closes one sheet at a time, and a sheet leaves nothing in the history", async ({ server, visit }) => {
  const page = await visit("/cards", { ...PHONE, as: await register(server, "Foxes") });
  await link(page, "Play").tap();
  await button(page, /^Challenge a team/).tap();
  await sheets(page).getByLabel("Ranked").check();
  await button(page, "Pick a team").tap();
  await expect(sheets(page)).toHaveCount(2);
  await back(page);
  await expect(sheets(page)).toHaveCount(1);
  await expect(sheets(page).getByLabel("Ranked")).toBeChecked();

  // This sheet goes to another page while it is open.
  await button(page, "Post the game").tap();
  await expect(page).toHaveURL(/games/);
  await back(page);
  await button(page, /^Challenge a team/).tap();
  await sheets(page).waitFor();
  await page.reload();
  await button(page, /^Challenge a team/).tap();
  await button(page, "Close").tap();
  await expect.poll(() => page.evaluate(() => history.state.sheets)).toBeUndefined();
  await back(page);
  await expect(page).toHaveURL("/cards");
  await expect(cards(page)).toHaveCount(15);
});

test("Back in a picker keeps a trade's draft, even on the first page of a tab", async ({ server, visit }) => {
  const fox = await register(server, "Foxes");
  const owl = await register(server, "Owls");
  await fox.openPack();
  const page = await visit(`/trades/new?with=${owl.teamId}`, { ...PHONE, as: fox });
  const gives = page.getByRole("region", { name: /give/ }).first();
  await gives.getByLabel("Coins").fill("40");
  await button(gives, "Add cards").tap();
  await cards(page).getByRole("button", { disabled: false }).first().tap();
  await back(page);
  await expect(sheets(page)).toHaveCount(0);
  await expect(gives.getByRole("listitem")).toHaveCount(1);
  await expect(gives.getByLabel("Coins")).toHaveValue("40");
});

test("Back shows the collection and the market as they were left", async ({ emptyServer, visit }) => {
  const fox = await register(emptyServer, "Foxes");
  const drawn = [];
  for (let pack = 0; pack < 4; pack++) drawn.push(...(await fox.openPack()));
  for (const { id } of drawn.slice(0, 10)) await fox.mutate("listingCreate", { cardId: id, price: 300 });
  const page = await visit("/cards", { ...PHONE, as: fox, at: emptyServer });

  async function leaveAndReturn() {
    const listed = await cards(page).allTextContents();
    await cards(page).last().scrollIntoViewIfNeeded();
    const top = await scrolled(page);
    expect(top).toBeGreaterThan(500);
    await cards(page).last().getByRole("link").dispatchEvent("click");
    await expect(page.getByRole("search")).toHaveCount(0);
    await back(page);
    await expect(cards(page)).toHaveText(listed);
    await expect.poll(() => scrolled(page)).toBe(top);
  }

  await button(page, "Filters").tap();
  await page.getByLabel("Sort by").selectOption("Name");
  await button(page, /^Show more/).tap();
  await expect(cards(page)).toHaveCount(35);
  await leaveAndReturn();
  await expect(page.getByLabel("Sort by").locator(":checked")).toHaveText("Name");

  await link(page, "Market").tap();
  await expect(cards(page)).toHaveCount(10);
  await button(page, "Filters").tap();
  await page.getByLabel("Highest price").fill("300");
  await leaveAndReturn();
  await expect(page.getByLabel("Highest price")).toHaveValue("300");
  const { name } = drawn[0].template;
  await page.getByLabel("Player's name").fill(name);
  await expect(cards(page).filter({ hasNotText: name })).toHaveCount(0);

  // A link is a new visit, and Back from it is the old one.
  await link(page, "Cards").tap();
  await expect(cards(page)).toHaveCount(24);
  await expect(page.getByLabel("Player's name")).toHaveValue("");
  await back(page);
  await expect(page.getByLabel("Player's name")).toHaveValue(name);
});

test("edits to the rules outlive a change of tab and a reload, and undo no later version", async ({
  server,
  visit,
}) => {
  const admin = await register(server, "Admins");
  await server.command("admin", "grant", admin.username);
  const source = 'format = 1\nslug = "drafted"\nname = "Drafted"\ncard_set = "season-2025"\n';
  const { league } = await admin.mutate("leagueCreate", { source }, "league { id }");
  const page = await visit("/desk/drafted/rules", { ...SMALL_PHONE, as: admin });
  const editor = page.getByLabel("Rules, as TOML");
  const edited = `${source}[game]\ninnings = 3\n`;
  await editor.fill(edited);
  await link(page, "Log").tap();
  await expect(editor).toHaveCount(0);
  await link(page, "Rules").tap();
  await expect(editor).toHaveValue(edited);

  const later = `${source}[game]\ninnings = 5\n`;
  await admin.mutate("leagueRulesApply", { leagueId: league.id, source: later });
  await page.reload();
  await expect(page.getByText("Someone has changed the rules")).toBeVisible();
  await expect(editor).toHaveValue(edited);
  await button(page, "Apply").tap();
  await expect(page.getByRole("alert")).toBeInViewport({ ratio: 1 });
  await button(page, "Load the latest version").tap();
  await button(sheets(page), "Load the latest version").tap();
  await expect(editor).toHaveValue(later);
});

test("two tabs that are closed offline each have their call sent", async ({ server, visit }) => {
  const fox = await register(server, "Foxes");
  const games = [await fox.createGame({ mode: "VS_AI" }), await fox.createGame({ mode: "VS_AI" })];
  const first = await visit(`/games/${games[0]}`, { ...PHONE, as: fox });
  const context = first.context();
  const second = await context.newPage();
  await second.goto(`/games/${games[1]}`);
  const remaining = await context.newPage();
  await remaining.goto("/cards");
  await cards(remaining).first().waitFor();
  for (const page of [first, second]) await hasCall(page);

  await context.setOffline(true);
  for (const page of [first, second]) {
    await calls(page).first().tap();
    await page.getByText("Your call is saved").waitFor();
    await page.close();
  }
  await context.setOffline(false);
  for (const id of games) {
    const answers = async () => (await eventsOf(server, id)).filter(({ decidedBy }) => decidedBy === "MANAGER");
    await expect.poll(answers).toHaveLength(1);
  }
});

test("a renewal whose reply is lost keeps the user signed in", async ({ server, visit }) => {
  const fox = await register(server, "Foxes");
  const page = await visit("about:blank", { ...PHONE, as: { session: { ...fox.session, accessToken: "expired" } } });
  let renewals = 0;
  await page.route("**/graphql", async (route) => {
    if (!route.request().postData().includes("sessionRefresh") || ++renewals > 1) return route.continue();
    await route.fetch();
    await server.sql("UPDATE refresh_tokens SET used_at = used_at - interval '1 minute'");
    return route.abort();
  });
  await page.goto("/cards");
  await expect(cards(page)).toHaveCount(15);
  expect(renewals).toBe(2);
});

test("a refusal is scrolled into view each time", async ({ server, visit }) => {
  const fox = await register(server, "Foxes");
  const page = await visit(`/decks/${fox.deckId}`, { ...SMALL_PHONE, as: fox });
  await page.getByLabel("Name").fill("");
  for (let tries = 0; tries < 2; tries++) {
    await button(page, "Delete the deck").scrollIntoViewIfNeeded();
    await expect(page.getByRole("alert")).not.toBeInViewport();
    await button(page, "Save").dispatchEvent("click");
    await expect(page.getByRole("alert")).toBeInViewport({ ratio: 1 });
    // Nothing that sticks to the top covers it.
    const save = await button(page, "Save").boundingBox();
    expect((await page.getByRole("alert").boundingBox()).y).toBeGreaterThan(save.y + save.height);
  }
});

test("an old browser over plain HTTP loads the page, and copies in a sheet or says that it cannot", async ({
  server,
  visit,
}) => {
  const fox = await register(server, "Foxes");
  const gameId = await fox.createGame({ mode: "VS_AI" });
  const page = await visit("about:blank", { ...DESKTOP, as: fox });
  await page.addInitScript(() => {
    delete AbortSignal.any;
    delete Navigator.prototype.clipboard;
  });
  await page.goto(`/games/${gameId}`);
  await button(page, "More").click();
  await button(page, "Copy").click();
  await button(page, "Copied").waitFor();
  await page.evaluate(() => (document.execCommand = () => false));
  await button(page, /^Cop/).click();
  await expect(sheets(page).getByRole("alert")).toContainText("copy it yourself");
  await expect(button(page, "Copied")).toHaveCount(0);

  await button(page, "Close").click();
  await page.evaluate(() => document.body.append(document.createElement("textarea")));
  await page.locator("textarea").press("ControlOrMeta+V");
  await expect(page.locator("textarea")).toHaveValue(new RegExp(`/games/${gameId}`));
});
