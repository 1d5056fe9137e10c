// Coins and cards move only as the screen said, and people hear of what concerns them.
import { register } from "./support/api";
import { audit } from "./support/audit";
import { DESKTOP, PHONE, button, confirm, expect, link, test } from "./support/fixtures";

const header = (page) => page.getByRole("banner");
const sheet = (page) => page.getByRole("dialog");
const list = async (seller, card, price) =>
  (await seller.mutate("listingCreate", { cardId: card.id, price }, "listing { id }")).listing.id;

/** At the sizes of a phone and of a desktop. The page is left as a phone. */
async function auditBoth(page, name) {
  for (const { viewport } of [DESKTOP, PHONE]) {
    await page.setViewportSize(viewport);
    await audit(page, name);
  }
}

async function commissioner(server, league = "dynasty") {
  const user = await register(server, "Officials", "classic");
  await server.command("admin", "grant", user.username, "--commissioner-of", league);
  return user;
}

/** Makes a deck of the starter deck's cards, with `card` in it too. A deck need not be legal to hold a card. */
async function putInDeck(server, user, card) {
  const uuid = (id) => id.split("_")[1];
  await server.sql(`UPDATE decks SET contents = jsonb_insert(contents, '{cards,0}', to_jsonb('${uuid(card.id)}'::uuid))
    WHERE id = '${uuid(user.deckId)}'`);
}

test("joining a friend's older team leaves one's own active, and the header follows the page", async ({
  server,
  visit,
}) => {
  const owl = await register(server, "Owls");
  const old = await register(server, "Old Timers", "classic");
  const fox = await register(server, "Foxes");
  await owl.mutate("managerInvite", { teamId: owl.teamId, username: fox.username });
  const page = await visit(`/teams/${owl.teamId}`, { ...PHONE, as: fox });
  await button(page, "Join").tap();
  await expect(header(page)).toContainText("Owls");
  await expect(page.getByRole("listitem").filter({ has: button(page, "Remove") })).toContainText(fox.username);

  await link(page, "Cards").tap();
  await link(page, "Packs").tap();
  await expect(page.getByText("Foxes pays, and has 1,000 coins.")).toBeVisible();
  await page.evaluate(() => localStorage.removeItem("dugout.team"));
  await page.goto("/orders");
  await expect(header(page)).toContainText("Foxes");
  await page.getByLabel("Live").selectOption("NEVER");
  await button(page, "Save").tap();
  await expect(button(page, "Save")).toHaveCount(0);
  const orders = "query ($id: ID!) { team(id: $id) { standingOrders(mode: LIVE) } }";
  expect((await fox.ask(orders, { id: fox.teamId })).team.standingOrders).toBe("NEVER");
  await auditBoth(page, "orders");

  await page.goto(`/teams/${old.teamId}`);
  await expect(header(page)).toContainText("Classic");
  await expect(header(page)).not.toContainText("Foxes");
});

test("a price stays as it was while it is confirmed or typed, and a sale says what it paid", async ({
  server,
  visit,
}) => {
  const fox = await register(server, "Ermines");
  const owl = await register(server, "Linnets");
  const [card, other] = await fox.openPack();
  const listingId = await list(fox, card, 10);
  const seller = await visit(`/listings/${listingId}`, { ...PHONE, as: fox });
  const buyer = await visit(`/listings/${listingId}`, { ...PHONE, as: owl });
  await button(buyer, "Buy for 10 coins").tap();
  await expect(sheet(buyer)).toContainText("Linnets pays");
  await seller.getByLabel("Price", { exact: true }).fill("459");

  await fox.mutate("listingReprice", { listingId, price: 400 });
  const offered = { cardIds: [other.id] };
  const { offer } = await fox.mutate(
    "tradePropose",
    { teamId: fox.teamId, otherTeamId: owl.teamId, offered, requested: {} },
    "offer { id }",
  );
  await owl.mutate("tradeDecline", { offerId: offer.id });
  await expect(sheet(buyer)).toContainText("The seller has changed the price");
  await button(sheet(buyer), "Buy for 10 coins").tap();
  await expect(sheet(buyer).getByRole("alert")).toContainText(`${card.template.name} has changed to 400 coins`);
  await expect(seller.getByRole("region", { name: "Listing" })).toContainText("400 coins");
  await expect(seller.getByLabel("Price", { exact: true })).toHaveValue("459");
  await expect(seller.getByText("so you get 437 coins")).toBeVisible();

  await fox.mutate("listingReprice", { listingId, price: 459 });
  await owl.mutate("listingBuy", { listingId, teamId: owl.teamId, confirmedPrice: 459 });
  await expect(seller.getByText("Ermines got 437 coins, after the league's fee of 22.")).toBeVisible();
  await seller.goto("/selling");
  await expect(link(seller, /437 coins 459 − 22 fee/)).toBeVisible();
  await link(seller, "Ledger").tap();
  await expect(seller.getByRole("main").getByRole("listitem")).toHaveText([
    /League's fee.*−22/,
    /Sold .* to Linnets.*\+459/,
    /Bought a pack.*−200/,
    /Starting coins.*\+1,000/,
  ]);
  await auditBoth(seller, "ledger");
  await buyer.goto("/ledger");
  await buyer.getByLabel("Cards bought").check();
  await expect(link(buyer, /459 coins/)).toContainText(card.template.name);
});

test("a card in a deck is warned of, and a trade shows that its card has gone", async ({ server, visit }) => {
  const boss = await commissioner(server);
  const fox = await register(server, "Martens");
  const owl = await register(server, "Owls");
  const [card] = await fox.openPack();
  await putInDeck(server, fox, card);
  const warning = `${card.template.name} is in the deck “Starter deck”.`;
  const terms = { teamId: owl.teamId, otherTeamId: fox.teamId, offered: {}, requested: { cardIds: [card.id] } };
  const { offer } = await owl.mutate("tradePropose", terms, "offer { id }");

  const page = await visit(`/cards/${card.id}`, { ...PHONE, as: fox });
  await expect(page.getByRole("region", { name: "Sell" })).toContainText(warning);
  await page.goto(`/trades/${offer.id}`);
  await button(page, "Counter").tap();
  await expect(page.getByRole("note")).toContainText(warning);
  await button(page, "Back to the offer").tap();
  await button(page, "Accept").tap();
  await expect(sheet(page)).toContainText(warning);
  await audit(page, "deck-warning");

  const desk = await visit(`/teams/${fox.teamId}`, { ...PHONE, as: boss });
  await button(desk, "Move cards").tap();
  await button(desk, "Pick cards").tap();
  await desk.getByLabel("Player's name").fill(card.template.name);
  await button(sheet(desk).last(), new RegExp(card.template.name)).and(desk.locator(":enabled")).first().tap();
  await button(desk, "Done").tap();
  await expect(sheet(desk)).toContainText(`${card.template.name} is in one of the team's decks.`);
  await boss.mutate("cardsMove", { teamId: owl.teamId, cardIds: [card.id], reason: "a mistake" });

  await expect(page.getByRole("alert")).toContainText(`Martens no longer has ${card.template.name}`);
  await expect(button(page, "Accept")).toHaveCount(0);
  await expect(page.getByRole("note")).toHaveCount(0);
  await auditBoth(page, "trade-gone");
});

test("a pack outlives a lost reply, and a refusal is in sight on a small phone", async ({ server, visit }) => {
  const fox = await register(server, "Foxes");
  const page = await visit("/packs", { ...PHONE, viewport: { width: 320, height: 568 }, as: fox });
  const toLose = new Set(["BuyPack", "OpenPack"]);
  await page.route("**/graphql", async (route) => {
    if (!toLose.delete(route.request().postDataJSON()?.operationName)) return route.continue();
    await route.fetch();
    await route.abort();
  });

  await button(page, /^Buy and open 600/).tap();
  await expect(page.getByRole("alert")).toContainText("Packs to open");
  await button(page, "Open").tap();
  await expect(page.getByRole("listitem").getByRole("alert")).toBeVisible();
  await page.reload();
  await button(page, "Open").tap();
  await button(page, "Turn them all over").tap();
  await expect(sheet(page).getByRole("link")).toHaveCount(5);
  await button(sheet(page), "Done").tap();
  await expect(button(page, "Open")).toHaveCount(0);

  await button(page, /^Buy and open 600/).tap();
  await expect(page.getByRole("alert")).toHaveText("This costs 600 coins, and Foxes has only 400.");
  await expect(page.getByRole("alert")).toBeInViewport({ ratio: 1 });
  await page.getByRole("alert").click({ trial: true });
  await audit(page, "packs-refused");
});

test("a GM is found by part of a name, and refuses in one tap", async ({ server, visit }) => {
  const boss = await commissioner(server);
  const fox = await register(server, "Foxes");
  const heir = await register(server, "Heirs");
  const desk = await visit(`/teams/${fox.teamId}`, { ...PHONE, as: boss });
  const page = await visit("/inbox", { ...PHONE, as: heir });
  await button(desk, "Replace the GMs").tap();
  await desk.getByLabel("Usernames").fill(heir.username.slice(2).toUpperCase());
  await button(sheet(desk), heir.username).tap();
  await desk.getByLabel("Reason").fill("gone quiet");
  await audit(desk, "find-user");
  await button(sheet(desk), "Replace the GMs").tap();

  await expect(link(page, /You have been made a GM of Foxes/)).toBeVisible();
  await expect(header(page)).toContainText("Heirs");
  await auditBoth(page, "appointed");
  await button(page, "Refuse").tap();
  await expect(desk.getByText("Nobody manages this team.")).toBeVisible();
});

test("a new league asks for games before trades, and its desk has the trades to look at", async ({ server, visit }) => {
  const admin = await register(server, "Admins");
  await server.command("admin", "grant", admin.username);
  const page = await visit("/leagues/new", { ...PHONE, as: admin });
  const rules = page.getByLabel("Rules, as TOML");
  await rules.fill(`${(await rules.inputValue()).replace('"invitation"', '"open"')}[trades]\nneeds_approval = true\n`);
  await page.getByLabel("Games before a team can buy, sell or trade").fill("0");
  await expect(rules).toHaveValue(/games_required = 0\n/);
  await button(page, "Create the league").tap();
  await expect(header(page)).toContainText("My League");

  const main = await register(server, "Main", "my-league");
  const spare = await register(server, "Spare", "my-league");
  const [card] = await main.openPack();
  const goods = { offered: { cardIds: [card.id] }, requested: { coins: 1000 } };
  const terms = { teamId: main.teamId, otherTeamId: spare.teamId, ...goods };
  const { offer } = await main.mutate("tradePropose", terms, "offer { id }");
  await spare.mutate("tradeAccept", { offerId: offer.id, version: 1 });
  await link(page, "Trades").tap();
  await link(page, /Spare gives 1,000 coins/).tap();
  await button(page, "Approve").waitFor();
  await auditBoth(page, "trade-review");
  await confirm(page, "Approve");
  await expect(page.getByRole("main").getByRole("status")).toHaveText("Accepted");
  await page.goto("/desk/my-league/trades");
  await expect(link(page, /Spare gave Main a value of 1,000 coins/)).toBeVisible();
  await auditBoth(page, "desk-trades");
});
