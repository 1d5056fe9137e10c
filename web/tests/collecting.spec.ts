import { collectTriple, register } from "./support/api";
import { audit } from "./support/audit";
import { PHONE, button, confirm, expect, link, test } from "./support/fixtures";

const purse = (page) => link(page.getByRole("banner"), /Profile/);
const cards = (scope) => scope.locator(".card-grid > li");

test("a pack is opened, and a card sold and bought", async ({ server, visit }) => {
  const [seller, buyer] = [
    await visit("/packs", { ...PHONE, as: await register(server, "Minks") }),
    await visit("/market", { ...PHONE, as: await register(server, "Owls") }),
  ];
  await button(seller, /^Buy and open 200/).tap();
  const pack = seller.getByRole("dialog");
  await button(pack, "Turn over card 2").tap();
  await expect(pack.getByRole("link")).toHaveCount(1);
  await button(pack, "Turn them all over").tap();
  await expect(pack.getByRole("link")).toHaveCount(5);
  await expect(purse(seller)).toContainText("800");

  await pack.getByRole("link").last().tap();
  await seller.getByLabel("Price", { exact: true }).fill("250");
  const name = await seller.getByRole("heading", { level: 1 }).textContent();
  await button(seller, "List it for sale").tap();

  await button(buyer, "Show what is new").tap();
  await buyer.getByLabel("Player's name").fill(name);
  await link(buyer, /250 coins Minks/).tap();
  await button(buyer, "Buy for 250 coins").waitFor();
  await button(seller, "Change the price").waitFor();
  await seller.getByLabel("Price", { exact: true }).fill("300");
  await button(seller, "Change the price").tap();
  await expect(seller.getByRole("region", { name: "Listing" })).toContainText("300 coins");

  await confirm(buyer, "Buy for 250 coins");
  await expect(buyer.getByRole("dialog").getByRole("alert")).toContainText("300");
  await button(buyer, "Close").tap();
  await confirm(buyer, "Buy for 300 coins");
  await expect(buyer.getByText("It is in your collection")).toBeVisible();
  await expect(buyer.getByRole("figure")).toContainText("Last sold for 300 coins");
  await expect(purse(buyer)).toContainText("700");
  await expect(purse(seller)).toContainText("1,085");
  await link(buyer, "Cards").tap();
  await expect(cards(buyer)).toHaveCount(16);
  await expect(cards(buyer).filter({ hasText: name }).first()).toBeVisible();
  await link(seller, /^Inbox/).tap();
  await expect(link(seller, new RegExp(`300.*Sale`))).toContainText(name);
});

test("the deck builder shows points and faults as they change, and saves", async ({ server, visit }) => {
  const fox = await register(server, "Foxes");
  const page = await visit("/decks/new", { ...PHONE, as: fox });
  const faults = page.getByRole("list", { name: "Still needed" });
  await expect(page.getByText(/^\s*A deck needs 9 hitters/)).toBeVisible();

  await button(page, "Add cards").tap();
  const picker = page.getByRole("dialog");
  await button(picker, "Filters").tap();
  await picker.getByLabel("Position").selectOption("Pitchers");
  await expect(cards(picker)).toHaveCount(3);
  const [, points] = /(\d+) pts/.exec(await cards(picker).first().innerText());
  await cards(picker).first().tap();
  await expect(picker.getByRole("meter")).toHaveAttribute("aria-valuenow", points);
  await button(picker, "Done").tap();
  await expect(faults).not.toContainText(/pitchers?, and has 0/);
  await expect(faults).toContainText("9 hitters, and has 0");

  await button(page, "Build for me").tap();
  await expect(page.getByText("This deck is legal")).toBeVisible();
  await page.getByLabel("Name").fill("Second nine");
  await button(page, "Save").tap();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Deck builder");
  const second = await page.getByLabel("Batter 2", { exact: true }).inputValue();
  await button(page, "Move batter 2 up").tap();
  await button(page, "Save").tap();
  const saved = async () =>
    (
      await fox.ask("query ($id: ID!) { deck(id: $id) { name lineup { card { id } } } }", {
        id: page.url().split("/").at(-1),
      })
    ).deck;
  await expect.poll(async () => (await saved()).lineup[0].card.id).toBe(second);
  expect((await saved()).name).toBe("Second nine");

  await confirm(page, "Delete the deck");
  await expect(page.getByRole("heading", { level: 2 })).toHaveText(["Starter deck"]);
});

test("a large collection comes in pages, and three copies are crafted", async ({ server, visit }) => {
  const fox = await register(server, "Foxes");
  await collectTriple(server, fox);
  const page = await visit("/cards", { ...PHONE, as: fox });
  await expect(cards(page)).toHaveCount(24);
  await button(page, /^Show more/).tap();
  await expect(cards(page)).toHaveCount(48);

  await link(page, "Craft").tap();
  await button(page, /^Craft 3/)
    .first()
    .tap();
  await expect(page.getByRole("dialog")).toContainText("plays exactly as they do");
  await button(page, "Craft it").tap();
  await page.getByRole("dialog", { name: "Crafted" }).waitFor();
  await audit(page, "crafted");
  await page.getByRole("dialog", { name: "Crafted" }).getByRole("link").tap();
  await expect(page).toHaveURL(/cards\/./);
  const { card } = await fox.ask("query ($id: ID!) { card(id: $id) { origin } }", { id: page.url().split("/").at(-1) });
  expect(card.origin).toBe("CRAFT");
});

test("a trade is proposed, countered and accepted", async ({ server, visit }) => {
  const [fox, owl] = [await register(server, "Stoats"), await register(server, "Larks")];
  await fox.openPack();
  const [first, second] = [
    await visit(`/teams/${owl.teamId}`, { ...PHONE, as: fox }),
    await visit("/trades", { ...PHONE, as: owl }),
  ];
  await link(first, "Propose a trade").tap();
  await button(first.getByRole("region", { name: "Stoats gives" }), "Add cards").tap();
  await cards(first).getByRole("button", { disabled: false }).first().tap();
  await button(first, "Done").tap();
  await first.getByRole("region", { name: "Larks gives" }).getByLabel("Coins").fill("400");
  await button(first, "Send the offer").tap();

  await link(second.getByRole("main"), /Waiting for you/).tap();
  await button(second, "Counter").tap();
  await second.getByRole("region", { name: "Larks gives" }).getByLabel("Coins").fill("150");
  await button(second, "Send the offer").tap();
  await confirm(first, "Accept");
  for (const page of [first, second]) await expect(page.getByRole("main").getByRole("status")).toHaveText("Accepted");
  await expect(purse(first)).toContainText("950");
  await expect(purse(second)).toContainText("850");
});
