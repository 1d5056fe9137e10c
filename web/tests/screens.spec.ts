// Every screen and sheet, at both sizes: axe, the size of targets and of text, and names that look like markup.
import { collectTriple, playUntil, register } from "./support/api";
import { audit as auditAsItIs } from "./support/audit";
import { atEachSize, expectLegible, SMALL_PHONES } from "./support/fit";
import { DESKTOP, PHONE, button, expect, link, test } from "./support/fixtures";
import { calls, result } from "./support/game";
import { LEAGUE_KEY, exampleSheet, gameToRead, serviceRules, visitWithImages } from "./support/league";

const MARKUP = "<img src=x onerror=alert(1)>";

test.describe.configure({ mode: "parallel" });
// The two sizes use the same team names, and a name that is taken is shown differently.
test.use({ server: ({ emptyServer }, use) => use(emptyServer) });

/** A phone's screen must also be legible on the smallest phones. */
async function audit(page, name) {
  await auditAsItIs(page, name);
  await expectLegible(page, name);
  if (page.viewportSize().width === PHONE.viewport.width) {
    await atEachSize(page, SMALL_PHONES, () => expectLegible(page, name));
  }
}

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

test("a long team name widens no list of games", async ({ server, visit }) => {
  const name = "Wandering Mammoths of Weymouth Meadow";
  const mammoth = await register(server, name);
  const owl = await register(server, "Owls");
  // With the usual orders, the bench coaches may play the whole game the moment it is accepted.
  const gameId = await mammoth.createGame({ mode: "ASYNC", opponentTeamId: owl.teamId, standingOrders: "ALWAYS" });
  await owl.mutate("gameAccept", { gameId, deckId: owl.deckId });
  for (const as of [undefined, mammoth]) {
    const page = await visit("/", { ...PHONE, viewport: SMALL_PHONES[0], as });
    await link(page.getByRole("main"), new RegExp(name)).first().waitFor();
    await expectLegible(page, "long-name");
  }
});

/** A league with an imported season, a cup, and two managers. */
async function valleyLeague(office) {
  const at = office.server;
  const { id: leagueId, slug, commissioner } = await office.createLeague("Valley League");
  const [fox, rival] = [await register(at, "Harbor Foxes", slug), await register(at, MARKUP, slug)];
  const sheets = ["teams.csv", "rosters.csv", "schedule.csv"].map((name) => exampleSheet(name));
  const files = sheets.map(({ name, buffer }) => ({ name, contentBase64: buffer.toString("base64") }));
  const { report } = await commissioner.mutate(
    "leagueImport",
    { leagueId, files },
    "report { season { id teams { id } } }",
  );
  const teamIds = [fox.teamId, rival.teamId, report.season.teams[0].id];
  const cup = {
    leagueId,
    name: "Harvest Cup",
    teamIds: teamIds.toReversed(),
    seeding: "AS_GIVEN",
    terms: { finalBestOf: 3, prizes: [500, 200] },
  };
  const { competition } = await commissioner.mutate("tournamentCreate", cup, "competition { id }");

  return { at, slug, commissioner, fox, season: report.season, cup: competition };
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
    await link(guest, /Waiting for you/).click();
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
  });

  test(`the screens after a game on a ${size}`, async ({ server, visit }) => {
    const [fox, owl] = [await register(server, "Harbor Foxes"), await register(server, "Ridge Owls")];
    const gameId = await fox.createGame({ mode: "LIVE", opponentTeamId: owl.teamId, clock: { decisionSeconds: 600 } });
    await owl.mutate("gameAccept", { gameId, deckId: owl.deckId });
    await owl.mutate("chatMessageSend", { gameId, text: MARKUP });
    for (const side of [owl, fox]) await side.mutate("gameReady", { gameId });
    await playUntil(gameId, { HOME: fox, AWAY: owl }, () => false);

    const page = await visit(`/games/${gameId}`, { ...device, as: fox });
    await expect(result(page)).toContainText("XP");
    await audit(page, "game-final");
    await sheet(page, button(page, "Check the dice"), "game-dice");
    await tour(page, { history: "/history", inbox: "/inbox", profile: "/profile", home: "/" });
    await sheet(page, button(page, /^Challenge a team/), "challenge");
    await button(page, /^Challenge a team/).click();
    await sheet(page, button(page, "Pick a team"), "challenge-opponent");
  });

  test(`the screens of collecting on a ${size}`, async ({ server, visit }) => {
    const fox = await register(server, "Harbor Foxes");
    await collectTriple(server, fox);
    const [own] = await fox.openPack();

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
  });

  test(`the screens of the market and of trades on a ${size}`, async ({ server, visit }) => {
    const [fox, rival] = [await register(server, "Harbor Foxes"), await register(server, MARKUP)];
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

    const page = await visit("/", { ...device, as: fox });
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

  test(`the screens of seasons and cups on a ${size}`, async ({ office, visit }) => {
    const { at, slug, commissioner, season, cup } = await valleyLeague(office);
    const page = await visit("/leagues", { ...device, at, as: commissioner });
    await audit(page, "leagues");
    await tour(page, { seasons: `/competitions?league=${slug}`, season: `/competitions/${season.id}` });
    await sheet(page, button(page, "Start the season"), "season-start");
    await tour(page, { tournament: `/competitions/${cup.id}` });
    await expect(page.getByRole("region", { name: "Bracket" })).toContainText(/Bye.*To be decided/);
    await button(page, /^Manage/).click();
    await sheet(page, button(page, "Set the result"), "fixture-result");

    await tour(page, { "desk-new-season": `/desk/${slug}/new-season` });
    await sheet(page, button(page, "Pick teams"), "desk-entrants");
  });

  test(`the screens of a commissioner's desk on a ${size}`, async ({ office, visit }) => {
    const { at, slug, commissioner } = await valleyLeague(office);
    const page = await visit(`/desk/${slug}/new-season`, { ...device, at, as: commissioner });
    await link(page, "Rules").click();
    await page.getByLabel("Rules, as TOML").fill(`format = 1\n[game]\ninnings = "${MARKUP}"\n`);
    await button(page, "Check").click();
    await page.getByRole("alert").waitFor();
    await audit(page, "desk-rules");
    await link(page, "Import").click();
    await page
      .getByLabel("Choose files")
      .first()
      .setInputFiles(exampleSheet("teams.csv", `Moles,,${MARKUP}\n`));
    await page.getByRole("list", { name: "Bad rows" }).waitFor();
    await audit(page, "desk-import");
    await link(page, "Games").click();
    await page.getByLabel("The game's id").fill("1");
    await audit(page, "desk-games");
    await link(page, /^Carry over/).click();
    for (const [side, name] of Object.entries({ Away: /^Harbor Foxes/, Home: /^<img/ })) {
      await button(page.getByRole("region", { name: side }), "Pick a team").click();
      await button(page.getByRole("dialog"), name).waitFor();
      if (side === "Away") await audit(page, "desk-team-picker");
      await button(page.getByRole("dialog"), name).click();
    }
    await button(page, "Pick cards").first().click();
    await button(page.getByRole("dialog"), /Control/)
      .first()
      .click();
    await button(page, "Done").click();
    await audit(page, "desk-carry-over");
    await tour(page, { "desk-log": `/desk/${slug}/log`, "desk-teams": `/desk/${slug}/teams` });
    await button(page, /^<img/).click();
    await sheet(page, button(page, "Move cards"), "team-move-cards");
    await expect(page.locator("img[src=x]")).toHaveCount(0);
  });

  test(`the screens of a gauntlet on a ${size}`, async ({ office, visit }) => {
    const { at, fox } = await valleyLeague(office);
    await fox.mutate("gauntletStart", { teamId: fox.teamId });
    const manager = await visit("/gauntlet", { ...device, at, as: fox });
    await button(manager, /^Choose /)
      .first()
      .click();
    await button(manager, /^Draft /).click();
    await manager.getByRole("list", { name: "Picks" }).waitFor();
    await audit(manager, "gauntlet-draft");
    await link(manager, "Play").click();
    await link(manager, /Waiting for you/).click();
    await button(manager, "Ready").waitFor();
    await audit(manager, "lobby-scheduled");
  });

  test(`the screens of a league with a service of its own on a ${size}`, async ({ office, visit }) => {
    const at = office.server;
    const league = await office.createLeague("Birds", `${serviceRules(office)}pitch_picks_card = false\n`);
    await league.commissioner.mutate("upstreamKeySet", { leagueId: league.id, key: LEAGUE_KEY });
    const { gameId, owl, heron } = await gameToRead(office, league);
    const page = await visitWithImages(visit, `/games/${gameId}`, { ...device, at, as: heron });
    await page.getByRole("group", { name: "Results" }).waitFor();
    await audit(page, "game-selection");
    await sheet(page, button(page, "Both cards"), "game-card-image");
    await sheet(page, button(page, "Move runners, or enter another play"), "game-runners");
    await button(page, /Home run/).click();
    await page.getByRole("status", { name: "Selection" }).waitFor();
    await page.close();

    const defence = await visitWithImages(visit, `/games/${gameId}`, { ...device, at, as: owl });
    await button(defence.getByRole("region", { name: "Decision" }), "Dispute").click();
    await defence.getByLabel("What is wrong with it?").fill(MARKUP);
    await button(defence.getByRole("dialog"), "Dispute").click();
    await button(defence, "Plays").click();
    await link(defence, /Owls <img/).waitFor();
    await audit(defence, "game-disputed");
    await defence.close();

    const desk = await visit(`/desk/${league.slug}/service`, { ...device, at, as: office.admin });
    await audit(desk, "desk-service");
    await link(desk, "Disputes").click();
    await link(desk, /Owls <img/).waitFor();
    await audit(desk, "desk-disputes");
    await link(desk, /Owls <img/).click();
    await button(desk, "Uphold").waitFor();
    await audit(desk, "dispute");
    await tour(desk, { "league-new": "/leagues/new" });
    await desk.goto("/leagues");
    await sheet(desk, button(desk, "Fetch my team").first(), "fetch-team");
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
      "reset-link": "/reset-password#token=x",
      help: "/help",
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
