// API tokens and bots, a league's webhooks and Discord server, and the scouting from its own service.
import { createHmac } from "node:crypto";
import { ask, register } from "./support/api";
import { audit } from "./support/audit";
import { expectLegible } from "./support/fit";
import { PHONE, button, confirm, expect, link, region, test } from "./support/fixtures";
import { auditEverywhere, field, foundLeague, unfold } from "./support/founding";
import { LEAGUE_KEY, managerOf, serviceRules } from "./support/league";
import { Server } from "./support/server";
import { startDiscord, startReceiver } from "./support/stand-ins";

const WITH_CLIPBOARD = { ...PHONE, permissions: ["clipboard-read"] };
const SCORES = { id: "500", name: "live-scores" };
const CLOSED_CHANNEL = { id: "501", name: "front-office" };

async function copyFrom(page, label) {
  await button(page.getByRole("group", { name: label }), "Copy").tap();
  return page.evaluate(() => navigator.clipboard.readText());
}

test("a token's secret is shown once, and a bot's team is marked until its token is revoked", async ({
  server,
  visit,
}) => {
  const owner = await register(server, "Robots");
  const rival = await register(server, "Humans");
  const page = await visit("/settings", { ...WITH_CLIPBOARD, as: owner });
  await link(page, "Manage API tokens").tap();
  await field(page, "Name").fill("Stats <b>sheet</b>");
  await button(page, "Make the token").tap();
  const secret = await copyFrom(page, "Secret");
  expect(secret).toMatch(/^dugout_ro_\S+$/);
  expect((await ask(server, "{ viewer { username } }", {}, secret)).viewer.username).toBe(owner.username);
  await audit(page, "token-secret");
  await button(page, "I have saved it").tap();
  await expect(page.getByText(secret)).toHaveCount(0);

  await field(page, "Name").fill("Night shift");
  await page.getByRole("radio", { name: /^Bot/ }).check();
  await auditEverywhere(page, "tokens");
  await button(page, "Make the token").tap();
  expect(await copyFrom(page, "Secret")).toMatch(/^dugout_bot_/);
  const tokens = page.getByRole("list", { name: "Your tokens" }).getByRole("listitem");
  await expect(tokens).toHaveText([/Stats <b>sheet<\/b>\s*Read-only/, /Night shift\s*Plays for Robots/]);

  const gameId = await rival.createGame({ mode: "ASYNC", opponentTeamId: owner.teamId });
  const other = await visit(`/games/${gameId}`, { ...PHONE, as: rival });
  await expect(region(other, "Away")).toContainText("played by a bot");
  await expect(region(other, "Home")).not.toContainText("bot");
  await region(other, "Away").scrollIntoViewIfNeeded();
  await expectLegible(other, "lobby-bot");
  await other.goto("/");
  await expect(link(other, /Robots.*Humans.*with a bot/).first()).toBeVisible();
  await expectLegible(other, "games-bot");
  await other.goto(`/teams/${owner.teamId}`);
  const mark = other.getByText("A program may play this team's games.");
  await expect(mark).toBeVisible();
  await expectLegible(other, "team-bot");
  await button(other, "Challenge").tap();
  await button(other, "Pick a team").tap();
  await expect(button(other, /^Robots/).getByText("Bot", { exact: true })).toBeVisible();
  await expectLegible(other, "picker-bot");

  await button(tokens.last(), "Revoke").tap();
  await button(page.getByRole("dialog"), "Revoke").tap();
  await expect(tokens).toHaveText([/Read-only/]);
  await expect(region(page, "Your new token")).toHaveCount(0);
  await other.goto(`/teams/${owner.teamId}`);
  await expect(other.getByRole("heading", { level: 1 })).toHaveText("Robots");
  await expect(mark).toHaveCount(0);
});

test("with nothing set up, the desk says what the operator must do, and has no form", async ({ server, visit }) => {
  const { slug, founder } = await foundLeague(server, "Plain League");
  const page = await visit(`/desk/${slug}/webhooks`, { ...PHONE, as: founder });
  await expect(page.getByText("must add your receiver's host to the allowed_hosts setting")).toBeVisible();
  await expect(page.getByRole("textbox")).toHaveCount(0);
  await audit(page, "webhooks-off");

  await link(page, "Discord").tap();
  await expect(page.getByText("has not set up the bot")).toContainText("discord_public_key");
  await expect(region(page, "Set up the bot")).toHaveCount(0);
  await expect(page.getByRole("textbox")).toHaveCount(0);
  await audit(page, "discord-off");
});

test.describe("with a receiver and Discord", () => {
  let [receiver, discord, at] = [];

  test.beforeAll(async () => {
    receiver = await startReceiver();
    discord = await startDiscord(CLOSED_CHANNEL.id);
    at = await new Server({ ...discord.settings, DUGOUT_ALLOWED_HOSTS: receiver.origin }).start();
  });

  test.afterAll(async () => {
    await at.remove();
    receiver.close();
    discord.close();
  });

  test("a webhook is added, tested, sent again, changed, paused and deleted", async ({ visit }) => {
    const { slug, founder } = await foundLeague(at, "Hook League");
    const url = `${receiver.origin}/dugout`;
    const page = await visit(`/desk/${slug}/webhooks`, { ...WITH_CLIPBOARD, as: founder, at });
    await expect(page.getByRole("checkbox")).toHaveCount(5);
    await field(page, "Receiver's URL").fill(`${discord.origin}/dugout`);
    await button(page, "Add the webhook").tap();
    await expect(page.getByRole("alert")).toContainText("Discord cannot read these events.");
    await field(page, "Receiver's URL").fill(url);
    await page.getByLabel("Draft pick").uncheck();
    await button(page, "Add the webhook").tap();
    const secret = await copyFrom(page, "Secret");
    await button(page, "I have saved it").tap();
    const webhook = region(page, url);
    const events = webhook.getByRole("list", { name: "Events" }).getByRole("listitem");
    await expect(events).toHaveText(["Game completed", "Game corrected", "Transaction", "Season ended"]);
    await auditEverywhere(page, "webhooks");

    receiver.reply = [503, "Down for <b>repairs</b>"];
    await button(webhook, "Send a test").tap();
    const sheet = page.getByRole("dialog", { name: "Deliveries" });
    const delivery = sheet.getByRole("listitem");
    await expect(delivery).toContainText("Last answer: 503 Down for <b>repairs</b>");
    await expect(delivery).toContainText(/Test\s*Waiting.*next try at/);
    const [{ headers, body }] = receiver.requests;
    const signed = `${headers["webhook-id"]}.${headers["webhook-timestamp"]}.${body}`;
    const key = Buffer.from(secret.replace("whsec_", ""), "base64");
    expect(headers["webhook-signature"]).toBe(`v1,${createHmac("sha256", key).update(signed).digest("base64")}`);
    await button(delivery, "Show the body").tap();
    expect(JSON.parse(await delivery.locator("pre").textContent())).toEqual(JSON.parse(body));

    // Once it is given up, only the button can have sent it again.
    await at.sql("UPDATE webhook_deliveries SET next_try_at = NULL");
    await expect(delivery).toContainText("Given up");
    await auditEverywhere(page, "deliveries");
    receiver.reply = [200, "Thanks"];
    await button(sheet, "Send again all that have not arrived").tap();
    await expect(delivery).toContainText(/Delivered.*Last answer: 200 Thanks/);
    receiver.reply = [202, "Once more"];
    await button(delivery, "Send again").tap();
    await expect(delivery).toContainText("Last answer: 202 Once more");
    await button(sheet, "Waiting").tap();
    await expect(sheet).toContainText("No delivery has that status.");
    await button(sheet, "Close").tap();
    await expect(webhook.getByRole("status")).toContainText("Every event has arrived.");

    await button(webhook, "Edit").tap();
    const editor = page.getByRole("dialog", { name: "Edit the webhook" });
    await field(editor, "Receiver's URL").fill(`${url}/2`);
    await editor.getByLabel("Transaction").uncheck();
    await audit(page, "webhook-edit");
    await button(editor, "Save").tap();
    const changed = region(page, `${url}/2`);
    await expect(changed.getByRole("listitem")).toHaveText(["Game completed", "Game corrected", "Season ended"]);
    await button(changed, "Pause").tap();
    await expect(changed.getByText("Paused", { exact: true })).toBeVisible();
    await button(changed, "Resume").tap();
    await expect(button(changed, "Send a test")).toBeVisible();
    await confirm(page, "Delete");
    await expect(page.getByText("This league has no webhooks.")).toBeVisible();
  });

  test("each webhook pages through its own deliveries", async ({ visit }) => {
    const { id: leagueId, slug, founder } = await foundLeague(at, "Busy League");
    for (const [path, tests] of Object.entries({ quiet: 1, busy: 12 })) {
      const input = { leagueId, url: `${receiver.origin}/${path}`, events: ["TRANSACTION"] };
      const { webhook } = await founder.mutate("webhookCreate", input, "webhook { id }");
      await founder.mutate("webhookUpdate", { webhookId: webhook.id, isPaused: true });
      for (let sent = 0; sent < tests; sent++) await founder.mutate("webhookPing", { webhookId: webhook.id });
    }
    const page = await visit(`/desk/${slug}/webhooks`, { ...PHONE, as: founder, at });
    const busy = region(page, `${receiver.origin}/busy`);
    await expect(busy.getByRole("status")).toHaveText("Not arrived: 12 waiting.");
    await button(busy, "Deliveries").tap();
    await button(page, "Show more (2 left)").tap();
    await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(12);
  });

  test("the Discord steps are ticked off, and a channel that refuses the bot is pointed out", async ({ visit }) => {
    const { slug, founder } = await foundLeague(at, "Chat League");
    const page = await visit(`/desk/${slug}/discord`, { ...WITH_CLIPBOARD, as: founder, at });
    const steps = region(page, "Set up the bot").getByRole("heading", { level: 3 });
    const comeBack = () => page.evaluate(() => window.dispatchEvent(new Event("focus")));
    await expect(steps).toHaveText([/to do$/, /to do$/, /to do$/]);
    const { serverInfo } = await ask(at, "{ serverInfo { discordInstallUrl } }");
    await expect(link(page, "Add the bot")).toHaveAttribute("href", serverInfo.discordInstallUrl);
    expect(await copyFrom(page, "Command")).toBe(`/setup league:${slug} scores:#channel transactions:#channel`);
    await audit(page, "discord-steps");

    await at.sql(`INSERT INTO discord_accounts (user_id, snowflake, username)
      SELECT id, '100', 'skipper' FROM users WHERE username = '${founder.username}'`);
    await comeBack();
    await expect(steps).toHaveText([/done$/, /to do$/, /to do$/]);

    const channels = { scores: SCORES, transactions: CLOSED_CHANNEL };
    await discord.runSetup(at, { userId: "100", serverId: "300", slug, channels });
    const isRefused = async () => {
      const { league } = await founder.ask(
        `{ league(slug: "${slug}") { discord { transactionsChannel { isRefused } } } }`,
      );
      return league.discord?.transactionsChannel.isRefused;
    };
    await expect.poll(isRefused).toBe(true);
    await comeBack();
    await expect(steps).toHaveText([/done$/, /done$/, /done$/]);
    await expect(region(page, "Connected to Discord").getByRole("definition")).toHaveText([
      "300",
      "#live-scores",
      "#front-office",
      /The bot may not write there/,
    ]);
    await auditEverywhere(page, "discord-connected");

    const pasted = region(page, "Channel for notifications");
    await field(pasted, "The channel's webhook URL").fill(`${discord.origin}/api/webhooks/1/token`);
    await button(pasted, "Save the webhook").tap();
    await expect(pasted.getByRole("status")).toContainText("A webhook is saved.");
    await confirm(page, "Remove the webhook");
    await expect(pasted.getByRole("status")).toHaveText("No webhook is saved.");

    await confirm(page, "Disconnect");
    await expect(steps).toHaveText([/done$/, /to do$/, /to do$/]);
    await link(page, "Log").tap();
    const entry = page.getByRole("listitem").filter({ hasText: "Tied the league to a Discord server." });
    await expect(entry).toContainText(`Discord set-up · ${founder.username}`);
  });
});

test("scouting is shown with the card and on the player's page, and a long list folds", async ({ office, visit }) => {
  const league = await office.createLeague("Scouted League", serviceRules(office));
  await league.commissioner.mutate("upstreamKeySet", { leagueId: league.id, key: LEAGUE_KEY });
  const owl = await managerOf(office, league, "1");
  const { team } = await owl.ask(`{ team(id: "${owl.teamId}") { cards { nodes { id template { name } } } } }`);
  const cardOf = (name) => team.cards.nodes.find(({ template }) => template.name === name).id;

  const page = await visit(`/cards/${cardOf("Owls SS")}`, { ...PHONE, as: owl, at: office.server });
  const scouting = region(page, "Scouting");
  await expect(scouting.getByRole("heading", { level: 3 })).toHaveText(["Report", "Ratings", "Probabilities"]);
  await expect(scouting).toContainText(/Vs left\s*Contact\s*62\s*Power\s*48\s*Vs right/);
  await expect(scouting).toContainText(/Home run\s*0\.1\s*Walk\s*0\.15/);
  await audit(page, "card-scouting");

  const rolls = Array.from({ length: 20 }, (_, index) => ({
    section: "probabilities",
    path: ["byRoll", "vsLHP", String(index + 1)],
    text: "0.050",
    is_number: true,
  }));
  await office.server.sql(`UPDATE scouting_reports SET entries = entries || '${JSON.stringify(rolls)}'`);
  await link(page, "His stats and games").tap();
  await expect(scouting).toContainText(/Probabilities\s*22 values/);
  await expect(scouting).toContainText(/Summary\s*A patient hitter/);
  await expect(scouting).not.toContainText("By roll");
  await unfold(page, "Probabilities");
  await expect(scouting).toContainText(/By roll\s*Vs LHP · 1\s*0\.050/);
  await auditEverywhere(page, "player-scouting");

  await page.goto(`/players/${cardOf("Owls SP")}?league=${league.slug}`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Owls SP");
  await expect(scouting).toHaveCount(0);
});
