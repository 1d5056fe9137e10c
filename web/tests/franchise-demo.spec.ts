import { ask } from "./support/api";
import { PHONE, expect, link, region, test } from "./support/fixtures";

test.use({ settings: { DUGOUT_DEMO: "on" } });

test("a visitor to the demo looks round its franchise league, and stays in it", async ({ server, visit }) => {
  // The demo plays the league's first year after the server has started.
  const year = async () => {
    const { leagues } = await ask(server, "{ leagues { name franchise { year phase } } }");
    return leagues.find(({ name }) => name === "Exhibition Franchise")?.franchise;
  };
  await expect.poll(year, { timeout: 200_000 }).toEqual({ year: 2, phase: "SEASON" });

  const page = await visit("/competitions", PHONE);
  await page.getByLabel("League").selectOption("Exhibition Franchise");
  await link(page, "Standings").tap();
  await page.getByRole("table").getByRole("link").first().tap();
  await expect(region(page, "Pitchers").getByRole("listitem").first()).toBeVisible();
  await link(page, "Draft").tap();
  await expect(region(page, "Board").getByRole("button").first()).toBeVisible();
  await link(page, "Moves").tap();
  await expect(region(page, "Free agents").getByRole("listitem")).toHaveCount(25);
  await link(page, "Transactions").tap();
  await page.getByLabel("Moves").selectOption("Draft picks");
  await expect(page.getByRole("main").getByRole("listitem").first()).toContainText("Drafted");
  await link(page, "League").tap();
  await link(page, "History").tap();
  await link(region(page, "Champions"), /Season 1/).tap();
  await expect(region(page, "Awards")).toContainText("Best starter");
  await expect(page.getByRole("banner")).toContainText("Exhibition Franchise");
});
