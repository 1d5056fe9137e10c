// A game's page for its spectators, its review, and the pages and tools of the people around it.
import { ask, playUntil, register } from "./support/api";
import { audit } from "./support/audit";
import { SMALL_PHONES, atEachSize, expectLegible } from "./support/fit";
import { DESKTOP, PHONE, button, confirm, expect, link, region, test } from "./support/fixtures";
import { Server } from "./support/server";

const MARKUP = '<img src=x onerror="alert(1)"> <b>bold</b>';

const points = (share) => (share * 100).toFixed(1);
const numberIn = (text) => parseFloat(text.replace("−", "-"));
const messages = (page) => page.getByRole("log").getByRole("article");

async function startGame(home, away, terms = {}) {
  const input = { mode: "ASYNC", opponentTeamId: away.teamId, standingOrders: "ALWAYS", ...terms };
  const gameId = await home.createGame(input);
  await away.mutate("gameAccept", { gameId, deckId: away.deckId, standingOrders: "ALWAYS" });
  return gameId;
}

/** The home side walks the first three batters, which is sure to be costly, and the bench coaches play the rest. */
async function playBadly(home, away, terms = {}) {
  const gameId = await startGame(home, away, terms);
  for (let walks = 0; walks < 3; walks++) {
    const { decision } = await playUntil(gameId, { HOME: home }, () => true);
    const optionId = decision.options.find(({ kind }) => kind === "INTENTIONAL_WALK").id;
    await home.mutate("gameDecide", { gameId, decisionId: decision.id, optionId });
  }
  for (const user of [home, away]) await user.mutate("gameStandingOrdersSet", { gameId, standingOrders: "NEVER" });
  const query = "query ($gameId: ID!) { game(id: $gameId) { status } }";
  await expect.poll(async () => (await home.ask(query, { gameId })).game.status).toBe("COMPLETED");
  return gameId;
}

async function say(page, text) {
  await page.getByLabel("Message", { exact: true }).fill(text);
  await button(page, "Send").click();
}

async function openChat(visit, gameId, options) {
  const page = await visit(`/games/${gameId}`, options);
  await button(page, /^Chat/).click();
  await page.getByRole("log").waitFor();
  return page;
}

test("a visitor reads the recap and a review that adds up, and follows its links", async ({ server, visit }) => {
  const fox = await register(server, "Foxes");
  const gameId = await playBadly(fox, await register(server, "Owls"));
  const query = `query ($gameId: ID!) { game(id: $gameId) { result { winner } recap { headline text } review {
    opening dice costlyChoices { sequence side chosen better cost } players { player { name cardId } }
    turningPoints { change play { sequence commentary broadcast } } } } }`;
  const { result, recap, review } = (await ask(server, query, { gameId })).game;

  const page = await visit(`/games/${gameId}`, DESKTOP);
  await expect(region(page, "Recap").getByRole("heading")).toHaveText(recap.headline);
  await expect(region(page, "Recap")).toContainText(recap.text);
  const figures = await region(page, "Luck and skill").getByRole("definition").allTextContents();
  const [opening, own, other, dice, total] = figures.map(numberIn);
  expect(total).toBe(100);
  expect(opening + own + other + dice).toBeCloseTo(100, 5);
  const isHome = result.winner === "HOME";
  expect(opening).toBeCloseTo(100 * (isHome ? review.opening : 1 - review.opening), 0);
  expect(dice).toBeCloseTo(100 * (isHome ? review.dice : -review.dice), 0);
  const [{ player }] = review.players;
  await expect(link(region(page, "Top players"), player.name).first()).toHaveAttribute(
    "href",
    `/players/${player.cardId}?league=dynasty`,
  );
  await audit(page, "review");
  await atEachSize(page, [...SMALL_PHONES, { width: 768, height: 1024 }], () => expectLegible(page, "review"));

  const chart = page.locator("[data-chart='win probability']");
  await chart.hover({ position: { x: 1, y: 20 } });
  await expect(chart).toContainText(/\d+%.* is walked intentionally/);

  const [{ play, change }] = review.turningPoints;
  await page.getByRole("list", { name: "Turning points" }).getByRole("link").first().click();
  await expect(page).toHaveURL(`/games/${gameId}?at=${play.sequence}`);
  const note = `${play.commentary} That was worth ${points(Math.abs(change))} points`;
  await expect(region(page, "Field")).toContainText(note);
  await page.goBack();

  const choice = review.costlyChoices.find(({ side }) => side === "HOME");
  const choiceLink = region(page, "Choices by Foxes").getByRole("listitem").getByRole("link").first();
  await expect(choiceLink).toContainText(`Chose: ${choice.chosen}Better: ${choice.better}−${points(choice.cost)}`);

  const phone = await visit(await choiceLink.getAttribute("href"));
  await expect(region(phone, "Field")).toContainText(`Foxes chose “${choice.chosen}”`);
  await expect(phone.getByRole("banner")).not.toContainText("Final");
  await audit(phone, "replay-of-a-choice");
  await phone.getByRole("slider", { name: "Replay" }).fill("2");
  await button(phone, "Link to this play").tap();
  await audit(phone, "replay-link");
  await page.goto(await phone.getByRole("textbox", { name: "Link to this play" }).inputValue());
  await expect(page.getByRole("slider", { name: "Replay" })).toHaveAttribute("aria-valuetext", /^Play 2 of \d{2,}$/);
  await expect(page.getByRole("list", { name: "Plays" }).getByRole("listitem")).toHaveCount(2);

  await button(phone, "Close").tap();
  await button(phone, "Review").tap();
  await expect(phone).toHaveURL(`/games/${gameId}`);
  await expect(phone.getByRole("banner")).toContainText("Final");
  await region(phone, "Luck and skill").waitFor();
  await audit(phone, "review");

  const files = await region(phone, "Download").getByRole("link").all();
  expect(files).toHaveLength(5);
  for (const file of files) expect((await phone.request.get(await file.getAttribute("href"))).status()).toBe(200);
});

test("a private game has a review and files for its managers, and no spectators' chat", async ({ server, visit }) => {
  const fox = await register(server, "Foxes");
  const gameId = await playBadly(fox, await register(server, "Owls"), { visibility: "PRIVATE" });
  const page = await openChat(visit, gameId, { ...PHONE, as: fox });
  await expect(button(page, "Spectators")).toHaveCount(0);
  await button(page, "Review").tap();
  const file = await page.request.get(await link(page, "Plays (CSV)").getAttribute("href"));
  expect(await file.text()).toContain(gameId);

  const { game } = await fox.ask("query ($gameId: ID!) { game(id: $gameId) { url } }", { gameId });
  const guest = await visit(`/games/${gameId}${new URL(game.url).hash}`);
  await guest.getByRole("list", { name: "Turning points" }).getByRole("link").first().tap();
  await guest.reload();
  await expect(region(guest, "Field")).toContainText("Turning point.");
});

test("spectators chat in plain text, and a commissioner deletes and mutes", async ({ office, visit }) => {
  const at = office.server;
  const league = await office.createLeague("Talkers");
  const fox = await register(at, "Foxes", league.slug);
  const gameId = await startGame(fox, await register(at, "Owls", league.slug));
  const heron = await register(at, "Herons");
  await heron.mutate("displayNameSet", { displayName: "Bleacher Seat" });
  const first = await openChat(visit, gameId, { ...PHONE, at, as: heron });
  const second = await openChat(visit, gameId, { ...DESKTOP, at, as: league.commissioner });
  const visitor = await visit(`/games/${gameId}`, { ...PHONE, at });
  await button(visitor, "Chat").waitFor();

  await say(first, MARKUP);
  await expect(messages(second)).toContainText([MARKUP]);
  await expect(messages(second)).toContainText([`Bleacher Seat@${heron.username}`]);
  await expect(second.getByRole("log").locator("img")).toHaveCount(0);
  await say(second, "Keep it friendly");
  await expect(messages(first)).toContainText([MARKUP, "Keep it friendly"]);
  await expect(button(first, /^Options/)).toHaveCount(1);
  await button(visitor, /^Chat.*2 unread/).tap();
  await expect(link(visitor, "Sign in to chat")).toBeVisible();
  await audit(second, "spectators-chat");

  await say(first, "A slip");
  await button(messages(first).filter({ hasText: "A slip" }), /^Options/).tap();
  await expect(messages(second)).toHaveCount(3);
  await button(first, "Delete the message").tap();
  await expect(messages(second)).toHaveCount(2);

  await button(messages(second).first(), /^Options/).click();
  await audit(second, "message-options");
  await button(second, `Mute ${heron.username}`).click();
  await button(messages(second).first(), /^Options/).click();
  await button(second, "Delete the message").click();
  for (const page of [first, visitor]) await expect(messages(page)).toHaveText([/Keep it friendly/]);
  await say(first, "Let me speak");
  await expect(first.getByRole("alert")).toContainText("A commissioner has muted you in this league until");
  await audit(first, "muted");

  await second.goto(`/desk/${league.slug}/people`);
  await button(second, `Unmute ${heron.username}`).waitFor();
  await audit(second, "desk-muted");
  await button(second, `Unmute ${heron.username}`).click();
  await second.getByText("Nobody is muted.").waitFor();
  await button(first, "Send").tap();
  await expect(messages(visitor).last()).toContainText("Let me speak");
  await second.getByLabel("User to mute").fill(heron.username);
  await button(second, "Mute").click();
  await expect(button(second, `Unmute ${heron.username}`)).toBeVisible();

  const manager = await openChat(visit, gameId, { ...PHONE, at, as: fox });
  await button(manager, "Spectators").tap();
  await expect(messages(manager)).toHaveCount(2);

  await link(second, "Log").click();
  await expect(second.getByRole("main")).toContainText(`Deleted a message by ${heron.username}.Chat moderation`);
  await link(second, "Rules").click();
  await second.locator("summary", { hasText: /^League/ }).click();
  await second.getByLabel("Spectators' chat").uncheck();
  await audit(second, "chat-setting");
  await button(second, /^Save/).click();
  const hasChat = async () => (await ask(at, `{ league(slug: "${league.slug}") { hasSpectatorChat } }`)).league;
  await expect.poll(hasChat).toEqual({ hasSpectatorChat: false });
  await visitor.reload();
  await region(visitor, "Batter").waitFor();
  await expect(button(visitor, /^Chat/)).toHaveCount(0);
});

test("a long chat opens at its latest messages, and can be read back", async ({ server, visit }) => {
  const fox = await register(server, "Foxes");
  const gameId = await startGame(fox, await register(server, "Owls"));
  for (let number = 1; number <= 52; number++) {
    await fox.mutate("chatMessageSend", { gameId, text: `Word ${number}.` });
    await fox.mutate("spectatorMessageSend", { gameId, text: `Word ${number}.` });
  }
  const page = await openChat(visit, gameId, { ...PHONE, as: fox });
  const words = page.getByRole("log").getByText(/Word \d+\./);
  for (const [chat, latest] of Object.entries({ Managers: 50, Spectators: 30 })) {
    await button(page, chat).tap();
    await expect(words).toHaveCount(latest);
    await expect(words.last()).toContainText("Word 52.");
    await expect(words.last()).toBeInViewport();
    await button(page, "Show earlier messages").tap();
    await expect(words).toHaveCount(52);
    await expect(button(page, "Show earlier messages")).toHaveCount(0);
  }
});

test("a spectator who writes too quickly is told so, and keeps the message", async ({ visit }) => {
  const at = await new Server({ DUGOUT_RATE_LIMITS: "on" }).start();
  try {
    const fox = await register(at, "Foxes");
    const gameId = await fox.createGame({ mode: "VS_AI" });
    const page = await openChat(visit, gameId, { ...PHONE, at, as: fox });
    const field = page.getByLabel("Message", { exact: true });
    const isRefused = () => page.getByRole("alert").isVisible();
    while (!(await isRefused())) {
      await say(page, "Again");
      await expect.poll(async () => !(await field.inputValue()) || isRefused()).toBe(true);
    }
    await expect(page.getByRole("alert")).toContainText("You are sending messages too quickly.");
    await expect(field).toHaveValue("Again");
    await page.close();
  } finally {
    await at.remove();
  }
});

test("the matchup has each man's season, a no-hitter has its notice, and the end brings the review", async ({
  office,
  visit,
}) => {
  const at = office.server;
  const league = await office.createLeague("Aces");
  const fox = await register(at, "Foxes", league.slug);
  const owl = await register(at, "Owls", league.slug);
  await playBadly(fox, owl);
  const situation = { inning: 7, half: "TOP", outs: 0, home: { teamId: fox.teamId, runs: 1, hits: 4 } };
  const input = { ...situation, away: { teamId: owl.teamId, dueUp: 4 } };
  const gameId = (await league.commissioner.mutate("gameCarryOver", input, "game { id }")).game.id;
  for (const user of [fox, owl]) await user.mutate("gameReady", { gameId });

  async function statsOf(role) {
    const query = `query ($gameId: ID!) { game(id: $gameId) { ${role} { cardId } seasonLines { player { cardId }
      stats { batting { average } pitching { earnedRunAverage } } } } }`;
    const { game } = await ask(at, query, { gameId });
    return game.seasonLines.find(({ player }) => player.cardId === game[role].cardId)?.stats;
  }
  await expect.poll(async () => (await statsOf("batter"))?.batting.average).toEqual(expect.any(Number));
  const average = (await statsOf("batter")).batting.average.toFixed(3).replace(/^0/, "");
  const earnedRunAverage = (await statsOf("pitcher")).pitching.earnedRunAverage.toFixed(2);

  const page = await visit(`/games/${gameId}`, { ...PHONE, at });
  await expect(page.getByRole("group", { name: "The batter's season" })).toContainText(`${average} AVG`);
  await expect(page.getByRole("group", { name: "The pitcher's season" })).toContainText(`${earnedRunAverage} ERA`);
  const notice = page.getByRole("status", { name: "No-hitter" });
  await expect(notice).toHaveText("No-hitter in progress for Foxes, against Owls.");
  await audit(page, "no-hitter");
  await atEachSize(page, SMALL_PHONES, () => expectLegible(page, "no-hitter"));

  await owl.mutate("gameConcede", { gameId });
  await button(page, "Review").tap();
  await expect(notice).toHaveCount(0);
  const { game } = await ask(at, "query ($gameId: ID!) { game(id: $gameId) { recap { headline } } }", { gameId });
  await expect(region(page, "Recap").getByRole("heading")).toHaveText(game.recap.headline);
});

test("a manager takes a name, claims an achievement, and has a public page", async ({ server, visit }) => {
  const fox = await register(server, "Foxes");
  const gameId = await playBadly(fox, await register(server, "Owls"));
  const page = await visit("/settings", { ...PHONE, as: fox });
  await page.getByLabel("Display name").fill("The Skipper");
  await button(page, "Save the name").tap();
  await page.getByText("You are now shown as The Skipper.").waitFor();
  await audit(page, "settings");

  const query = `query ($username: String!) { viewer { xp achievements { key } }
    user(username: $username) { decisionTotals { games costPerGame } } }`;
  const progress = () => fox.ask(query, { username: fox.username });
  await expect.poll(async () => (await progress()).viewer.achievements).toContainEqual({ key: "games_1" });
  await expect.poll(async () => (await progress()).user.decisionTotals.games).toBe(1);
  const { viewer, user } = await progress();
  await link(page, /Profile$/).tap();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("The Skipper");
  await button(page, "Claim 25 XP for Welcome to the club").tap();
  await expect(page.getByRole("listitem").filter({ hasText: "Welcome to the club" })).toContainText("25 XP claimed");
  await expect(page.getByRole("main")).toContainText(`${viewer.xp + 25} XP, and`);
  await audit(page, "profile");
  await link(page, "Your public page").tap();
  await region(page, "Decisions").waitFor();
  await audit(page, "manager");

  const visitor = await visit(page.url(), DESKTOP);
  const cost = points(user.decisionTotals.costPerGame);
  await expect(visitor.getByRole("heading", { level: 1 })).toHaveText("The Skipper");
  await expect(region(visitor, "Decisions").getByRole("definition")).toHaveText([cost, "1", "3"]);
  await expect(link(region(visitor, "Teams"), /Foxes/)).toHaveAttribute("href", `/teams/${fox.teamId}`);
  await expect(region(visitor, "Achievements")).toContainText("First game");
  await audit(visitor, "manager");
  await link(visitor, new RegExp(`^${cost} points in 3 decisions`)).click();
  await expect(visitor).toHaveURL(`/games/${gameId}`);
  await expect(link(visitor, "The Skipper")).toHaveAttribute("href", `/managers/${fox.session.viewer.id}`);

  await visitor.goto(`/managers/${fox.teamId}`);
  await expect(visitor.getByText("There is no such manager.")).toBeVisible();
});

test("a commissioner writes, edits, pins and deletes a post", async ({ office, visit }) => {
  const at = office.server;
  const { slug, commissioner } = await office.createLeague("Readers");
  const query = `{ league(slug: "${slug}") { news { nodes { headline text isPinned } } } }`;
  const news = async () => (await ask(at, query)).league.news.nodes;
  const page = await visit(`/desk/${slug}/news`, { ...PHONE, at, as: commissioner });
  await page.getByLabel("Headline").fill("Opening day");
  await page.getByLabel("Text", { exact: true }).fill(`Play ball.\n${MARKUP}`);
  await button(page, "Publish").tap();
  await expect(region(page, "Posts")).toContainText(MARKUP);
  await expect(page.getByLabel("Headline")).toHaveValue("");

  await button(page, "Pin").tap();
  await button(page, "Unpin").waitFor();
  await button(page, "Edit").tap();
  await page.getByRole("dialog").getByLabel("Headline").fill("Opening day is Friday");
  await audit(page, "news-edit");
  await button(page, "Save the post").tap();
  await expect(page.getByRole("heading", { level: 3 })).toHaveText("Opening day is Friday");
  expect(await news()).toEqual([{ headline: "Opening day is Friday", text: `Play ball.\n${MARKUP}`, isPinned: true }]);
  await audit(page, "desk-news");
  await atEachSize(page, [DESKTOP.viewport], () => audit(page, "desk-news"));

  await confirm(page, "Delete");
  await page.getByText("Nothing has been posted yet.").waitFor();
  expect(await news()).toEqual([]);
});

test("an admin puts up a notice, which a user can dismiss, and takes it down", async ({ emptyServer: at, visit }) => {
  const admin = await register(at, "Admins");
  await at.command("admin", "grant", admin.username);
  const desk = await visit("/admin/notice", { ...DESKTOP, at, as: admin });
  await desk.getByLabel("Text").fill("The server is down on Sunday from 9 to 10.");
  await button(desk, "Put the notice up").click();
  await button(desk, "Take it down").waitFor();
  await audit(desk, "admin-notice");

  const page = await visit("/inbox", { ...PHONE, at, as: await register(at, "Foxes") });
  const banner = page.getByRole("status", { name: "Notice", exact: true });
  await expect(banner).toHaveText("The server is down on Sunday from 9 to 10.");
  await audit(page, "notice");
  await button(page, "Dismiss the notice").tap();
  await expect(banner).toHaveCount(0);

  await button(desk, "Take it down").click();
  await desk.getByText("No notice is up.").waitFor();
  expect((await ask(at, "{ serverInfo { notice { text } } }")).serverInfo.notice).toBeNull();
});
