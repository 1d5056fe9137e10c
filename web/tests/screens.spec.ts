// Every screen and sheet, at both sizes: axe, the size of targets, and names that look like markup.
import { collectTriple, playUntil, register } from "./support/api";
import { audit } from "./support/audit";
import { DESKTOP, PHONE, button, expect, link, test } from "./support/fixtures";
import { calls, result } from "./support/game";

const MARKUP = "<img src=x onerror=alert(1)>";

test.describe.configure({ mode: "parallel" });

async function tour(page, screens) {
  for (const [name, path] of Object.entries(screens)) {
    await page.goto(path);
    await audit(page, name);
  }
}

async function sheet(page, opener, name) {
  await opener.click();
  await expect(page.getByRole("dialog").last()).toBeVisible();
  await audit(page, name);
  await page.keyboard.press("Escape");
}

for (const [size, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
  test(`the screens of a game on a ${size}`, async ({ server, visit }) => {
    const [fox, owl] = [await register(server, "Harbor Foxes"), await register(server, "Ridge Owls")];
    const gameId = await fox.createGame({
      mode: "LIVE",
      opponentTeamId: owl.teamId,
      clock: { decisionSeconds: 600, bankSeconds: 120 },
    });
    const guest = await visit("/", { ...device, as: owl });
    await audit(guest, "home-waiting");
    await link(guest, /Answer/).click();
    await button(guest, "Accept").waitFor();
    await audit(guest, "lobby-invited");
    await guest.close();

    await owl.mutate("gameAccept", { gameId, deckId: owl.deckId });
    await owl.mutate("chatMessageSend", { gameId, text: MARKUP });
    await owl.mutate("gameReady", { gameId });
    const page = await visit(`/games/${gameId}`, { ...device, as: fox });
    await expect(page.getByRole("log")).toContainText(MARKUP);
    await audit(page, "lobby");
    await sheet(page, button(page, "Change the lineup"), "lobby-lineup");
    await button(page, "Ready").click();
    await calls(page).first().waitFor();
    await audit(page, "game-start");

    const sides = { HOME: fox, AWAY: owl };
    const isTense = ({ inning, runners, decision }) => inning > 2 && runners.length > 0 && decision.side === "HOME";
    await playUntil(gameId, sides, (game) => isTense(game) && (game.decision.kind === "OFFENCE" || game.inning > 6));
    await page.reload();
    await calls(page).first().waitFor();
    await audit(page, "game");
    for (const name of ["Bench", "Bullpen", "More"]) await sheet(page, button(page, name), `game-${name}`);
    for (const name of ["Plays", "Box", /^Chat/]) {
      await button(page, name).click();
      await audit(page, `game-${name.toString().replace(/\W/g, "")}`);
    }

    const stranger = await visit("/", device);
    await audit(stranger, "welcome");
    await tour(stranger, { watch: "/watch", spectator: `/games/${gameId}` });
    await stranger.close();

    await playUntil(gameId, sides, () => false);
    await page.reload();
    await expect(result(page)).toContainText("XP");
    await audit(page, "game-final");
    await sheet(page, button(page, "Check the dice"), "game-dice");
    await tour(page, { history: "/history", inbox: "/inbox", profile: "/profile", home: "/" });
    await sheet(page, button(page, /^Challenge a team/), "challenge");
  });

  test(`the screens of collecting on a ${size}`, async ({ server, visit }) => {
    const [fox, rival] = [await register(server, "Harbor Foxes"), await register(server, MARKUP)];
    await collectTriple(server, fox);
    const [sold, ...others] = await rival.openPack("PREMIUM");
    let listing;
    for (const [turn, price] of [120, 180, 150, 210, 260].entries()) {
      const [seller, buyer] = turn % 2 ? [fox, rival] : [rival, fox];
      ({ listing } = await seller.mutate("listingCreate", { cardId: sold.id, price }, "listing { id }"));
      if (turn < 4)
        await buyer.mutate("listingBuy", { listingId: listing.id, teamId: buyer.teamId, confirmedPrice: price });
    }
    for (const { id } of others.slice(1)) await rival.mutate("listingCreate", { cardId: id, price: 340 });
    const [own] = await fox.openPack();
    const terms = { offered: { cardIds: [others[0].id], coins: 50 }, requested: { cardIds: [own.id] } };
    const { offer } = await rival.mutate(
      "tradePropose",
      { teamId: rival.teamId, otherTeamId: fox.teamId, ...terms },
      "offer { id }",
    );

    const page = await visit("/cards", { ...device, as: fox });
    await audit(page, "collection");
    await button(page, "Filters").click();
    await audit(page, "collection-filters");
    await tour(page, { card: `/cards/${own.id}`, decks: "/decks", deck: `/decks/${fox.deckId}` });
    await sheet(page, button(page, "Add cards"), "deck-picker");
    await tour(page, { "deck-new": "/decks/new", craft: "/craft" });
    await sheet(page, button(page, /^Craft 3/).first(), "craft-preview");
    await tour(page, { packs: "/packs" });
    await button(page, /^Buy and open/)
      .last()
      .click();
    await button(page, "Turn over card 1").click();
    await audit(page, "pack-opening");

    await tour(page, { market: "/market", selling: "/selling", listing: `/listings/${listing.id}` });
    await expect(link(page, MARKUP)).toBeVisible();
    await sheet(page, button(page, /^Buy for/), "listing-confirm");
    await tour(page, {
      trades: "/trades",
      "trade-whom": "/trades/new",
      "trade-new": `/trades/new?with=${rival.teamId}`,
      trade: `/trades/${offer.id}`,
    });
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(`Trade with ${MARKUP}`);
    await expect(page.locator("img[src=x]")).toHaveCount(0);
  });

  test(`the screens of an account on a ${size}`, async ({ server, visit }) => {
    const [fox, owl] = [
      await register(server, "Harbor Foxes", "classic"),
      await register(server, "W".repeat(60), "classic"),
    ];
    const stranger = await visit("/sign-in", device);
    await stranger.getByLabel("Username or email").fill(fox.username);
    await stranger.getByLabel("Password").fill("not the password");
    await button(stranger, "Sign in").click();
    await stranger.getByRole("alert").waitFor();
    await audit(stranger, "sign-in");
    await tour(stranger, {
      register: "/register",
      reset: "/reset-password",
      confirm: "/confirm-email#token=x",
      missing: "/nowhere",
    });

    await owl.mutate("managerInvite", { teamId: owl.teamId, username: fox.username });
    const longGame = await owl.createGame({ mode: "VS_AI" });
    const page = await visit("/settings", { ...device, as: fox });
    await audit(page, "settings");
    await tour(page, {
      team: `/teams/${fox.teamId}`,
      "team-rival": `/teams/${owl.teamId}`,
      "game-long-name": `/games/${longGame}`,
    });
  });
}
