import { audit } from "./support/audit";
import { DESKTOP, PHONE, button, confirm, expect, link, region, test } from "./support/fixtures";
import { auditEverywhere, foundFranchise, nextStep } from "./support/franchise";

const clock = (page) => region(page, "Clock");
const pool = (page) => region(page, "Available players").getByRole("listitem");
const nameIn = (row) => row.locator(".font-semibold").first().textContent();

test("two people draft from the list and the queue while a visitor watches, and a pick is taken back", async ({
  server,
  visit,
}) => {
  const league = await foundFranchise(server);
  const otter = await league.join("Otters");
  const path = `/drafts/${league.draftId}`;
  const herons = await visit(path, { ...PHONE, as: league.founder });
  const otters = await visit(path, { ...DESKTOP, as: otter });
  await expect(button(otters, "Start the draft")).toHaveCount(0);

  await button(otters, "SS").click();
  await expect(pool(otters).first()).toContainText(/SS[+−]/);
  await expect(pool(otters).filter({ hasNotText: /SS[+−]/ })).toHaveCount(0);
  const first = await nameIn(pool(otters).nth(0));
  const second = await nameIn(pool(otters).nth(1));
  const third = await nameIn(pool(otters).nth(2));
  for (const name of [first, second, third]) await button(otters, `Queue ${name}`).click();
  await button(otters, `Move ${third} up`).click();
  const savedQueue = async () =>
    (await otter.ask(`{ team(id: "${otter.teamId}") { roster { draftQueue { name } } } }`)).team.roster.draftQueue;
  await expect.poll(savedQueue).toEqual([first, third, second].map((name) => ({ name })));
  await auditEverywhere(herons, "draft-waiting");

  await league.startDraft();
  const visitor = await visit(path, DESKTOP);
  await expect(clock(herons)).toContainText("You are on the clock");
  await expect(clock(herons).getByRole("timer")).toHaveText(/^\s*(10:00|9:\d\d)\s*$/);
  await expect(clock(otters)).toContainText("yours is 2");
  await herons.getByLabel("Player's name").fill(first);
  await button(pool(herons), new RegExp(`${first} \\d+ pts`)).tap();
  await auditEverywhere(herons, "draft-player");
  await button(herons, `Draft ${first}`).tap();

  await expect(otters.getByRole("list", { name: "Your queue" }).getByRole("listitem")).toContainText([third, second]);
  await expect(pool(otters).filter({ hasText: first })).toHaveCount(0);
  await expect(visitor.getByRole("list", { name: "Latest picks" })).toContainText(first);

  await button(herons, "Pause the draft").tap();
  await expect(clock(otters)).toContainText("The draft is paused");
  await confirm(herons, "Take back the last pick");
  await expect(visitor.getByRole("list", { name: "Latest picks" })).toHaveCount(0);
  await expect(pool(otters).first()).toContainText(first);
  await button(herons, "Resume the draft").tap();
  await expect(region(herons, "Your pick")).toContainText("The computer suggests");
  await herons.getByLabel("Player's name").fill("");
  await auditEverywhere(herons, "draft-on-the-clock");
  await button(herons, "Draft him").tap();

  // The visitor misses a burst of picks, and must then catch up.
  await visitor.context().setOffline(true);
  await expect(region(otters, "Your pick")).toContainText("First in your queue");
  await button(otters, "Draft him").click();
  await expect(clock(otters)).toContainText(/You are on the clock\s*Round 2, pick 7/);
  await expect(otters.getByRole("list", { name: "Your players" }).getByRole("listitem")).toHaveCount(1);
  await visitor.context().setOffline(false);
  await expect(region(visitor, "Board").getByRole("button")).toHaveCount(6);
  await auditEverywhere(visitor, "draft-board");
  await button(otters, "Teams").click();
  await expect(otters.getByRole("list", { name: "Teams" })).toContainText(/Otters.*15 picks left\s*Needs /);
  await auditEverywhere(otters, "draft-teams");

  await button(herons, "My team").tap();
  await expect(herons.getByRole("list", { name: "Your players" }).getByRole("listitem")).toHaveCount(1);
  await audit(herons, "draft-own-team");

  await link(herons, "Play").tap();
  await expect(nextStep(herons)).toContainText("On the clock: Otters");
});

test("a commissioner sets the order, and anyone can check one that was drawn", async ({ server, visit }) => {
  const given = await foundFranchise(server);
  const page = await visit(`/drafts/${given.draftId}`, { ...PHONE, as: given.founder });
  await button(page, "Order").tap();
  await expect(region(page, "The draw")).toContainText("Dice draw the order");
  await button(page, "Set the order").tap();
  const sheet = page.getByRole("dialog");
  const [one, two, three, four] = await sheet.locator("li > b.truncate").allTextContents();
  await button(sheet, `Move ${four} up`).tap();
  await auditEverywhere(page, "draft-set-order");
  await button(sheet, "Save the order").tap();
  await expect(page.getByRole("list", { name: "Order" }).getByRole("listitem")).toContainText([one, two, four, three]);
  await expect(region(page, "The draw")).toHaveCount(0);

  const drawn = await foundFranchise(server, { "draft.order": "drawn" });
  await page.goto(`/drafts/${drawn.draftId}`);
  await button(page, "Order").tap();
  await drawn.founder.mutate("draftStart", { draftId: drawn.draftId });
  await expect(region(page, "The draw")).toContainText("Your browser has checked the draw");
  await auditEverywhere(page, "draft-draw");
});

test("in an auction, bids are sealed, and the winner pays the second price plus one", async ({ server, visit }) => {
  const league = await foundFranchise(
    server,
    { "draft.format": "auction", "season.playoff_teams": "2", "season.division_weeks": "0" },
    { teams: 2, divisions: 1 },
  );
  const otter = await league.join("Otters");
  await league.startDraft();
  const herons = await visit(`/drafts/${league.draftId}`, { ...PHONE, as: league.founder });
  const otters = await visit(`/drafts/${league.draftId}`, { ...PHONE, as: otter });

  await expect(clock(herons)).toContainText("Your turn to nominate");
  const name = await nameIn(pool(herons).first());
  await pool(herons).first().getByRole("button").first().tap();
  await herons.getByLabel("Your sealed bid").fill("37");
  await button(herons, `Nominate ${name}`).tap();
  await expect(region(herons, "Up for bids")).toContainText("Your sealed bid is 37");

  const lot = region(otters, "Up for bids");
  await expect(lot).toContainText("Bids are sealed");
  await lot.getByLabel("Your bid").fill("999");
  await button(lot, "Bid").tap();
  await expect(lot.getByRole("alert")).toHaveText("Bid from 1 to 260.");
  await expect(lot.getByLabel("Your bid")).toHaveValue("999");
  await auditEverywhere(otters, "draft-auction");
  await lot.getByLabel("Your bid").fill("50");
  await button(lot, "Bid").tap();
  await expect(region(otters, "Your pick")).toContainText("222 to spend");
  await button(herons, "Board").tap();
  await expect(region(herons, "Board")).toContainText("for 38");
});
