import { NOBODY, roughStarters, withEveryPosition } from "../src/decks/lineup";
import { register } from "./support/api";
import { audit } from "./support/audit";
import { PHONE, button, expect, test } from "./support/fixtures";

const SMALL_PHONE = { ...PHONE, viewport: { width: 320, height: 568 } };
const DECK = `query ($id: ID!) { deck(id: $id) { name points startingPitcher { id }
  cards { id template { name points } } lineup { position card { id template { name } } } } }`;

const batters = (page) => page.getByLabel(/^Batter \d$/).evaluateAll((all) => all.map(({ value }) => value));
const uuid = (id) => id.split("_")[1];
const deckOf = async (user) => (await user.ask(DECK, { id: user.deckId })).deck;

test("a rough lineup covers every position that it can, and follows the league's rules", () => {
  const hitter = (id, points, ...listed) => ({
    id,
    template: { points, hitter: { positions: listed.map((position) => ({ position })) } },
  });
  const pitcher = { id: "p", template: { points: 900, pitcher: { role: "STARTER" } } };
  const rough = roughStarters(
    [
      hitter("a", 10),
      hitter("b", 500, "CATCHER", "SHORTSTOP"),
      hitter("c", 30, "CATCHER"),
      hitter("d", 5, "CATCHER"),
      pitcher,
    ],
    true,
  );
  const brief = ({ lineup }) =>
    lineup.filter(({ cardId }) => cardId !== NOBODY).map((at) => at.cardId + at.position[0]);
  // The last hitter has a place only if the first moves from catcher to shortstop.
  expect(brief(rough)).toEqual(["bS", "cF", "aD", "dC"]);
  expect(brief(withEveryPosition(rough, false))).toEqual(["bS", "cF", "dC", "pP"]);
});

test("a new deck opens with no error and with a lineup, and is saved as it is shown", async ({ server, visit }) => {
  const fox = await register(server, "Foxes");
  const page = await visit("/decks/new", { ...SMALL_PHONE, as: fox });
  await expect(page.getByText("A deck needs 9 hitters")).toBeVisible();
  await expect(page.getByRole("list", { name: "Faults" })).toHaveCount(0);
  expect(await batters(page)).toEqual(Array(9).fill(NOBODY));
  await audit(page, "deck-empty");

  await button(page, "Add cards").tap();
  const unpicked = page.getByRole("dialog").getByRole("button", { pressed: false, name: /pts/ });
  await expect(unpicked).toHaveCount(15);
  for (let card = 0; card < 15; card++) await unpicked.first().dispatchEvent("click");
  await button(page, "Done").tap();
  await expect(page.getByText("This deck is legal")).toBeVisible();
  await button(page, "Move batter 2 up").tap();
  const order = await batters(page);
  await button(page, "Save").tap();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Deck builder");
  const { deck } = await fox.ask(DECK, { id: page.url().split("/").at(-1) });
  expect(deck.lineup.map(({ card }) => card.id)).toEqual(order);
});

test("removing a batter keeps the order, and a refusal goes once it is mended", async ({ server, visit }) => {
  const fox = await register(server, "Foxes");
  const { lineup } = await deckOf(fox);
  const order = lineup.map(({ card }) => card.id);
  const { name } = lineup[2].card.template;
  const page = await visit(`/decks/${fox.deckId}`, { ...SMALL_PHONE, as: fox });
  await button(page, `Remove ${name}`).tap();
  await expect.poll(() => batters(page)).toEqual(order.with(2, NOBODY));
  await button(page, "Save").tap();
  await expect(page.getByRole("alert")).toContainText("not saved");
  await expect(page.getByRole("list", { name: "Still needed" })).toContainText("The lineup has nobody at");
  await audit(page, "deck-refused");

  await button(page, "Add cards").tap();
  await button(page.getByRole("dialog"), new RegExp(name)).tap();
  await button(page, "Done").tap();
  await expect(page.getByText("This deck is legal")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(await batters(page)).toEqual(order);

  const designated = lineup.findIndex(({ position }) => position === "DESIGNATED_HITTER");
  await button(page, `Remove ${lineup[designated].card.template.name}`).tap();
  await button(page, "Fill the lineup from the bench").tap();
  await expect(page.getByText("This deck is legal")).toBeVisible();
  expect((await batters(page)).toSpliced(designated, 1)).toEqual(order.toSpliced(designated, 1));
});

test("the meter leaves out a card that the team has lost, as the errors do", async ({ server, visit }) => {
  const fox = await register(server, "Foxes");
  const owl = await register(server, "Owls");
  const { cards, points } = await deckOf(fox);
  // The API moves no starter card.
  await server.sql(`UPDATE cards SET team_id = '${uuid(owl.teamId)}' WHERE id = '${uuid(cards[0].id)}'`);
  const page = await visit(`/decks/${fox.deckId}`, { ...PHONE, as: fox });
  await expect(page.getByRole("listitem").filter({ hasText: "Not counted" })).toContainText(cards[0].template.name);
  await expect(page.getByRole("meter")).toHaveAttribute("aria-valuenow", `${points - cards[0].template.points}`);
});

test("an older tab chooses what to keep, and overwrites no save unasked", async ({ server, visit }) => {
  const fox = await register(server, "Foxes");
  const page = await visit(`/decks/${fox.deckId}`, { ...SMALL_PHONE, as: fox });
  const name = page.getByLabel("Name", { exact: true });
  const sheet = page.getByRole("dialog");
  const savedName = async () => (await deckOf(fox)).name;

  async function saveBehind(theirs, mine) {
    await name.fill(mine);
    await fox.mutate("deckUpdate", { deckId: fox.deckId, name: theirs });
    await button(page, "Save").tap();
    await expect(sheet).toContainText(`It is named “${theirs}”`);
    expect(await savedName()).toBe(theirs);
  }

  await saveBehind("Their first", "My first");
  await audit(page, "deck-conflict");
  await button(sheet, "Discard my changes").tap();
  await expect(name).toHaveValue("Their first");

  await saveBehind("Their second", "My second");
  await button(sheet, "Replace it with mine").tap();
  await page.getByText("The deck is saved").waitFor();
  expect(await savedName()).toBe("My second");
  await name.fill("Mine again");
  await button(page, "Save").dispatchEvent("click");
  await expect.poll(savedName).toBe("Mine again");
  await expect(button(page, "Suggest the best lineup")).toBeEnabled();

  await saveBehind("Their third", "My third");
  await button(sheet, /^Keep both/).tap();
  await expect(page).not.toHaveURL(new RegExp(fox.deckId));
  await expect(name).toHaveValue("My third");
  expect(await savedName()).toBe("Their third");

  await fox.mutate("deckDelete", { deckId: page.url().split("/").at(-1) });
  await button(page, "Save").tap();
  await button(sheet, "Save mine as a new deck").tap();
  const names = async () =>
    (await fox.ask("query ($id: ID!) { team(id: $id) { decks { name } } }", { id: fox.teamId })).team.decks;
  await expect.poll(names).toEqual([{ name: "Their third" }, { name: "My third" }]);
});
