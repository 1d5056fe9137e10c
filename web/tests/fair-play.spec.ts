// Nobody loses a game without knowing that it is on.
import { register } from "./support/api";
import { audit } from "./support/audit";
import { DESKTOP, PHONE, button, expect, link, test } from "./support/fixtures";

const bar = (page) => page.getByRole("complementary", { name: "Live games and searches" });

test("a bar follows a posted live game to other screens, and says when it starts", async ({ server, visit }) => {
  const host = await register(server, "Foxes");
  const guest = await register(server, "Owls");
  const gameId = await host.createGame({ mode: "LIVE" });
  const page = await visit(`/games/${gameId}`, { as: host, ...PHONE });
  await button(page, "Ready").click();
  await expect(page.getByText("You are ready.")).toBeVisible();
  await expect(bar(page)).toBeHidden();
  await link(page.getByRole("navigation", { name: "Main" }), "Cards").click();
  await expect(bar(page)).toContainText("waiting for an opponent");

  await guest.mutate("gameAccept", { gameId, deckId: guest.deckId });
  await guest.mutate("gameReady", { gameId });
  await expect(bar(page)).toContainText("Your live game is on, against Owls");
  await expect(page.getByText("Your live game against Owls has started.")).toBeVisible();
  await button(page, "Dismiss").click();
  await audit(page, "live-bar");
  await page.evaluate(() => scrollTo(0, 400));
  expect((await bar(page).boundingBox()).y).toBe(0);
  expect((await page.getByRole("banner").boundingBox()).y).toBe(44);

  const otherId = await host.createGame({ mode: "VS_AI" });
  await page.goto(`/games/${otherId}`);
  await expect(page.getByRole("navigation", { name: "Game" })).toBeInViewport({ ratio: 1 });
  await expect(bar(page)).toBeVisible();
  await audit(page, "live-bar-in-game");
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(PHONE.viewport.height);
  await link(bar(page), "Go to the game").click();
  await expect(page).toHaveURL(`/games/${gameId}`);
  await expect(bar(page)).toBeHidden();
});

test("a search stays on screen until it is stopped or finds a game", async ({ server, visit }) => {
  const seeker = await register(server, "Elks", "classic");
  const rival = await register(server, "Hares", "classic");
  const page = await visit("/", { as: seeker, ...DESKTOP });
  await button(page, "Find a match").click();
  await button(bar(page), "Stop the search").click();
  await expect(bar(page)).toBeHidden();

  await button(page, "Find a match").click();
  await expect(bar(page)).toContainText("Looking for a live game");
  await link(page.getByRole("navigation", { name: "Main" }), "Market").click();
  await expect(page).toHaveURL("/market");
  await audit(page, "search-bar");
  const { ticket } = await rival.mutate("matchmakingJoin", { deckId: rival.deckId }, "ticket { game { id } }");
  await expect(bar(page)).toContainText("Your live game is on, against Hares");
  await expect(page).toHaveURL("/market");
  await rival.mutate("gameConcede", { gameId: ticket.game.id });
  await expect(bar(page)).toBeHidden();
});

test("a lobby names a lost card, a past deadline is asked about, and a forfeit is called one", async ({
  server,
  visit,
}) => {
  const boss = await register(server, "Office");
  const loser = await register(server, "Wrens");
  const winner = await register(server, "Larks");
  await server.command("admin", "grant", boss.username);
  const { competition } = await boss.mutate(
    "seasonCreate",
    { leagueId: boss.leagueId, name: "Spring", teamIds: [loser.teamId, winner.teamId], meetings: 1, terms: {} },
    "competition { id fixtures { nodes { game { id } } } }",
  );
  const lobby = await visit(`/games/${competition.fixtures.nodes[0].game.id}`, { as: loser, ...PHONE });
  await expect(button(lobby, "Change the lineup")).toBeVisible();

  const query = "query ($id: ID!) { deck(id: $id) { cards { id template { name } } } }";
  const { deck } = await loser.ask(query, { id: loser.deckId });
  const names = deck.cards.map(({ template }) => template.name);
  const card = (await loser.openPack()).find(({ template }) => !names.includes(template.name));
  await loser.mutate("deckUpdate", { deckId: loser.deckId, cardIds: [...deck.cards, card].map(({ id }) => id) });
  await boss.mutate("cardsMove", { cardIds: [card.id], teamId: winner.teamId, reason: "A ruling" });
  await expect(lobby.getByRole("alert")).toContainText(`has lost ${card.template.name}.`);
  await expect(link(lobby, "Edit the deck")).toHaveAttribute("href", `/decks/${loser.deckId}`);
  await audit(lobby, "deck-warning");
  await loser.mutate("deckDelete", { deckId: loser.deckId });
  await expect(lobby.getByRole("alert")).toContainText("or you forfeit your game against Larks");

  const desk = await visit(`/competitions/${competition.id}`, { as: boss, ...DESKTOP });
  await button(desk, /^Manage /).click();
  await button(desk, "Move the deadline").click();
  const sheet = desk.getByRole("dialog", { name: "Move the deadline" });
  await sheet.getByLabel("New deadline").fill("2020-01-01T12:00");
  await sheet.getByLabel("Reason").fill("To get on");
  await button(sheet, "Move the deadline").click();
  await expect(sheet.getByRole("alert")).toContainText("That time has passed");
  await audit(desk, "past-deadline");
  await sheet.getByLabel("Yes, have this game played now").check();
  await button(sheet, "Move the deadline").click();
  await expect(desk.getByRole("region", { name: "Schedule" })).toContainText("Forfeit");
  await audit(desk, "forfeit");
  await expect(lobby.getByText("Larks won by forfeit.", { exact: true })).toBeVisible();
});

test("a rematch that was declined can be asked for again", async ({ server, visit }) => {
  const host = await register(server, "Newts");
  const guest = await register(server, "Toads");
  const gameId = await host.createGame({ mode: "ASYNC", opponentTeamId: guest.teamId, standingOrders: "ALWAYS" });
  await guest.mutate("gameAccept", { gameId, deckId: guest.deckId });
  await host.mutate("gameConcede", { gameId });
  const { game: declined } = await host.mutate("gameRematch", { gameId }, "game { id }");
  await guest.mutate("gameDecline", { gameId: declined.id });

  const page = await visit(`/games/${gameId}`, { as: host, ...PHONE });
  await expect(page.getByRole("heading", { name: "Toads won" })).toBeVisible();
  await expect(page.getByText("You conceded.")).toBeVisible();
  await audit(page, "conceded");
  await button(page, "Rematch").click();
  await expect(page.getByText("1 day for each decision")).toBeVisible();
  await expect(page.getByText("You are ready.")).toBeVisible();
});
