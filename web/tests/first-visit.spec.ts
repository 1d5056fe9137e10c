import { DESKTOP, button, expect, link, test } from "./support/fixtures";

test.use({ settings: { DUGOUT_DEMO: "on" } });

test("a visitor to the demo finds a game to watch and cards for sale", async ({ visit }) => {
  const page = await visit("/");
  await link(page, /(Top|Bottom) [1-7]\w\w/)
    .first()
    .tap();
  const latest = page.getByRole("list", { name: "Latest" });
  await expect(latest).not.toHaveText(await latest.textContent());
  await link(page, "Home").tap();
  await link(page, "Market").tap();
  // The clubs are still stocking it.
  await link(page, /\d+ coins/)
    .or(button(page, "Show what is new"))
    .first()
    .waitFor();
  await page.reload();
  await link(page, /\d+ coins/)
    .first()
    .tap();
  await expect(link(page, "Sign in to buy")).toBeVisible();
});

test("the first load of the home page or a game is under 200 KB, and all from this server", async ({
  server,
  visit,
}) => {
  const home = await visit("/", DESKTOP);
  const game = await visit(
    await link(home, /(Top|Bottom) \d/)
      .first()
      .getAttribute("href"),
    DESKTOP,
  );
  for (const page of [home, game]) {
    await page
      .getByText(/\d pts/)
      .first()
      .waitFor();
    const loads = await page.evaluate(async () => {
      await document.fonts.ready;
      return [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")].map((entry) =>
        entry.toJSON(),
      );
    });
    const bytes = loads.reduce((sum, load) => sum + load.encodedBodySize, 0);
    console.log(`${new URL(page.url()).pathname}: ${bytes} bytes in ${loads.length} requests`);
    expect(bytes).toBeGreaterThan(50_000);
    expect(bytes).toBeLessThan(200_000);
    expect(loads.filter(({ name }) => !name.startsWith(server.url))).toEqual([]);
  }
});
