// The front end as an app on a phone: installing, push, the badge, "Next game", and new versions.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { devices } from "@playwright/test";
import { PASSWORD, playUntil, register } from "./support/api";
import { audit } from "./support/audit";
import {
  deliverPush,
  deviceState,
  fitDevice,
  serviceWorkerOf,
  setDeviceState,
  tapNotification,
} from "./support/device";
import { SMALL_PHONES, atEachSize, expectLegible } from "./support/fit";
import { DESKTOP, PHONE, button, expect, link, region, test as base } from "./support/fixtures";
import { calls, gameIdOf } from "./support/game";
import { PushService } from "./support/push-service";
import { ROOT, Server } from "./support/server";

const ANDROID = { ...PHONE, userAgent: devices["Pixel 7"].userAgent };

const test = base.extend({
  /** A server that sends pushes to the stand-in, and serves a copy of the front end that a test may change. */
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const pushService = await new PushService().start();
      const webDir = mkdtempSync(join(tmpdir(), "dugout-dist-"));
      cpSync(join(ROOT, "web/dist"), webDir, { recursive: true });
      const server = await new Server({ DUGOUT_PUSH_HOSTS: pushService.url, DUGOUT_WEB_DIR: webDir }).start();
      await use({ pushService, webDir, server });
      await server.remove();
      pushService.close();
      rmSync(webDir, { recursive: true });
    },
    { scope: "worker" },
  ],
  server: ({ site }, use) => use(site.server),
  openApp: ({ site, visit }, use) =>
    use(async (path, options) => {
      const page = await visit("about:blank", { serviceWorkers: "allow", ...options });
      await fitDevice(page, site.pushService);
      await page.goto(path);
      return page;
    }),
});

const pushPanel = (page) => region(page, "Push notifications");
const listedDevices = (page) => page.getByRole("list", { name: "Devices" }).getByRole("listitem");
const turn = (page) => page.getByRole("status", { name: "Turn" });
const nextGame = (page) => link(page, /^Next game/);
const comeBackTo = (page) => page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
const endpointOf = async (page) => (await deviceState(page, "subscription"))?.endpoint;

async function subscriptionIds(user) {
  const { viewer } = await user.ask("{ viewer { pushSubscriptions { id } } }");
  return viewer.pushSubscriptions.map(({ id }) => id);
}

async function turnPushOn(page) {
  await button(page, "Turn on for this device").click();
  await expect(pushPanel(page)).toContainText("Push is on for this device.");
}

/** Starts a game over days. The home side pitches first, so it waits for `home`, and after one call for `away`. */
async function startGame(home, away) {
  const gameId = await home.createGame({ mode: "ASYNC", opponentTeamId: away.teamId, standingOrders: "ALWAYS" });
  await away.mutate("gameAccept", { gameId, deckId: away.deckId, standingOrders: "ALWAYS" });
  return gameId;
}

test("a push that the stand-in decrypts opens the right decision", async ({ site, server, openApp }) => {
  const [fox, owl] = [await register(server, "Foxes"), await register(server, "Owls")];
  await startGame(fox, owl);
  const gameId = await startGame(owl, fox);
  await startGame(fox, owl);
  const page = await openApp("/settings", { ...ANDROID, as: fox });
  const worker = await serviceWorkerOf(page);
  await turnPushOn(page);

  await playUntil(gameId, { HOME: owl }, ({ decision }) => decision.side === "AWAY");
  const { pushes } = site.pushService.subscriptions.get(await endpointOf(page));
  await expect(async () => {
    await server.sql("UPDATE apalis.jobs SET run_at = now() WHERE status = 'Pending' AND job_type ILIKE '%notif%'");
    expect(pushes.filter((push) => push.includes("Your turn"))).toHaveLength(1);
  }).toPass({ timeout: 30_000 });
  const push = pushes.find((push) => push.includes("Your turn"));
  const { body, tag } = JSON.parse(push);
  expect(await deliverPush(page, worker, push)).toMatchObject({ title: "Your turn", body, tag, renotify: true });
  await expect.poll(() => worker.evaluate(() => self.seen.badge)).toBe(3);

  await page.evaluate(() => (window.isSamePage = true));
  await tapNotification(worker);
  await expect(page).toHaveURL(`/games/${gameId}`);
  await expect(turn(page)).toContainText(/Your call.*at bat/);
  expect(await page.evaluate(() => window.isSamePage)).toBe(true);

  await test.step("a link to another site, or a push that cannot be read, leads to the inbox", async () => {
    await deliverPush(page, worker, JSON.stringify({ title: "Elsewhere", url: `${site.pushService.url}/games/1` }));
    await tapNotification(worker);
    await expect(page).toHaveURL("/inbox");
    expect(await deliverPush(page, worker, "not JSON")).toMatchObject({ title: "League news" });
  });

  await test.step("with no window open, a tap opens one", async () => {
    await deliverPush(page, worker, push);
    await page.goto("about:blank");
    await tapNotification(worker);
    expect(await worker.evaluate(() => self.seen.opened)).toEqual([`${server.url}/games/${gameId}`]);
  });
});

test("push is turned on and off in the settings, and a device that was removed stays off", async ({
  server,
  openApp,
}) => {
  const fox = await register(server, "Foxes");
  const phone = await openApp("/settings", { ...ANDROID, as: fox });
  await phone.getByLabel("Sale by Email").check();
  await audit(phone, "push-off");
  await turnPushOn(phone);
  await expect(phone.getByLabel("Your turn by Push")).toBeChecked();
  await expect(phone.getByLabel("Sale by Email")).toBeChecked();
  await audit(phone, "push-on");
  await atEachSize(phone, SMALL_PHONES, () => expectLegible(phone, "push-on"));

  const desktop = await openApp("/settings", { ...DESKTOP, userAgent: devices["Desktop Edge"].userAgent, as: fox });
  await turnPushOn(desktop);
  await expect(listedDevices(desktop)).toHaveText([/Chrome on Android\s*Since/, /Edge on Windows\s*This device/]);
  await audit(desktop, "push-on");
  await button(desktop, "Remove Chrome on Android").click();
  await expect(listedDevices(desktop)).toHaveCount(1);
  await phone.reload();
  await expect.poll(() => endpointOf(phone)).toBeUndefined();
  await expect(button(phone, "Turn on for this device")).toBeVisible();

  await button(desktop, "Turn off for this device").click();
  await expect.poll(() => endpointOf(desktop)).toBeUndefined();
  expect(await subscriptionIds(fox)).toEqual([]);
});

test("push and the badge end at a sign-out, and push comes back for only the same user", async ({
  server,
  openApp,
}) => {
  const [fox, owl] = [await register(server, "Foxes"), await register(server, "Owls")];
  await startGame(fox, owl);
  const page = await openApp("/settings", { ...ANDROID, as: fox });
  async function signOut() {
    await link(page, /Profile/).tap();
    await button(page, "Sign out").tap();
    await link(page, "Sign in").first().waitFor();
  }
  async function signInAndSeeSettings(user) {
    await page.goto("/sign-in?next=/settings");
    await page.getByLabel("Username or email").fill(user.username);
    await page.getByLabel("Password").fill(PASSWORD);
    await button(page, "Sign in").tap();
  }
  await turnPushOn(page);
  await expect.poll(() => deviceState(page, "badge")).toBe(1);

  await signOut();
  await expect.poll(() => endpointOf(page)).toBeUndefined();
  await expect.poll(() => deviceState(page, "badge")).toBe(0);

  await signInAndSeeSettings(owl);
  await expect(button(page, "Turn on for this device")).toBeVisible();
  await signOut();
  expect(await subscriptionIds(owl)).toEqual([]);

  await signInAndSeeSettings(fox);
  await expect(pushPanel(page)).toContainText("Push is on for this device.");

  await test.step("a subscription that the browser has dropped is replaced", async () => {
    await fox.signInAgain();
    const [oldId] = await subscriptionIds(fox);
    await setDeviceState(page, "subscription", null);
    await comeBackTo(page);
    await expect.poll(() => subscriptionIds(fox)).toEqual([expect.not.stringContaining(oldId)]);
  });
});

test("the settings say what stands in the way of push, and offer to install the app", async ({
  server,
  openApp,
  visit,
}) => {
  const fox = await register(server, "Foxes");
  const page = await openApp("/settings", { ...ANDROID, as: fox });
  await setDeviceState(page, "answer", "denied");
  await button(page, "Turn on for this device").tap();
  await expect(pushPanel(page)).toContainText("Notifications from this site are blocked.");
  await expect(pushPanel(page).getByRole("button")).toHaveCount(0);

  await page.evaluate(() => {
    dispatchEvent(Object.assign(new Event("beforeinstallprompt"), { prompt: () => (window.wasPrompted = true) }));
  });
  await button(page, "Install").waitFor();
  await audit(page, "push-blocked");
  await button(page, "Install").tap();
  expect(await page.evaluate(() => window.wasPrompted)).toBe(true);
  await expect(button(page, "Install")).toBeHidden();

  const iPhone = await visit("about:blank", { ...PHONE, as: fox });
  await iPhone.addInitScript(() => {
    navigator.standalone = false;
    delete window.PushManager;
  });
  await iPhone.goto("/settings");
  await expect(pushPanel(iPhone)).toContainText("first add Dugout to your Home Screen");
  await expect(region(iPhone, "The app")).toContainText("Add to Home Screen");
  await audit(iPhone, "push-iphone");
});

test("a server without push offers none", async ({ emptyServer, openApp }) => {
  const page = await openApp("/settings", { ...ANDROID, at: emptyServer, as: await register(emptyServer, "Foxes") });
  await expect(page.getByLabel("Your turn by Email")).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText(/push/i);
});

test("the badge counts the games that wait, and Next game goes through each in turn", async ({ server, openApp }) => {
  const [fox, owl] = [await register(server, "Foxes"), await register(server, "Owls")];
  const [first, second] = [await startGame(fox, owl), await startGame(fox, owl)];
  const page = await openApp(`/games/${first}`, { ...ANDROID, as: fox });
  const expectBadge = (count) => expect.poll(() => deviceState(page, "badge")).toBe(count);
  async function pitchIn(gameId) {
    await expect.poll(() => gameIdOf(page)).toBe(gameId);
    await expect(turn(page)).toContainText("Your call");
    await expect(nextGame(page)).toBeHidden();
    await calls(page).first().tap();
    await expect(turn(page)).toContainText("Waiting for Owls");
  }
  await expectBadge(2);
  const challenge = await owl.createGame({ mode: "ASYNC", opponentTeamId: fox.teamId });
  const third = await startGame(fox, owl);
  await expectBadge(4);

  await pitchIn(first);
  await expectBadge(3);
  await expect(nextGame(page)).toHaveText("Next game (3 waiting)");
  await audit(page, "next-game");
  await atEachSize(page, [...SMALL_PHONES, DESKTOP.viewport], async () => {
    await expectLegible(page, "next-game");
    await expect(nextGame(page)).toBeInViewport({ ratio: 1 });
  });
  await nextGame(page).tap();
  await pitchIn(second);

  // The challenge is left for later, so it comes round again after the game that has not had its turn.
  await nextGame(page).tap();
  await expect(page).toHaveURL(`/games/${challenge}`);
  await expect(nextGame(page)).toHaveText("Next game (1 waiting)");
  await audit(page, "next-game-lobby");
  await nextGame(page).tap();
  await pitchIn(third);
  await owl.mutate("gameConcede", { gameId: third });
  await expect(link(region(page, "Result"), /^Next game/)).toHaveAttribute("href", `/games/${challenge}`);
  await audit(page, "next-game-final");

  await owl.mutate("gameCancel", { gameId: challenge });
  await comeBackTo(page);
  await expectBadge(0);
  await expect(nextGame(page)).toBeHidden();
});

test("the app has a manifest and its icons, and a page for when the server is away", async ({ server, openApp }) => {
  const page = await openApp("/help", ANDROID);
  const session = await page.context().newCDPSession(page);
  const { errors, data } = await session.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  const { display, icons } = JSON.parse(data);
  expect(display).toBe("standalone");
  const appleIcon = { src: await page.locator("[rel=apple-touch-icon]").getAttribute("href"), sizes: "180x180" };
  for (const { src, sizes } of [...icons, appleIcon, { src: "/icons/badge.png", sizes: "96x96" }]) {
    const drawn = await page.evaluate(async (url) => {
      const { width, height } = await createImageBitmap(await (await fetch(url)).blob());
      return `${width}x${height}`;
    }, src);
    expect(drawn, src).toBe(sizes);
  }

  await serviceWorkerOf(page);
  await server.stop();
  await page.reload();
  await expect(page.getByRole("heading", { name: "No connection" })).toBeVisible();
  await audit(page, "offline");
  await server.start();
  await button(page, "Try again").tap();
  await expect(page).toHaveTitle(/^Help/);
});

test("a new version takes over by itself, but waits for what is being typed", async ({ site, server, openApp }) => {
  const fox = await register(server, "Foxes");
  const idle = await openApp("/inbox", { ...ANDROID, as: fox });
  const typing = await openApp("/settings", { ...ANDROID, as: fox });
  const expectVersion = (page, name) => expect(page.locator("html")).toHaveAttribute("data-version", name);
  /** Gives the page a new stylesheet, as a build would, and a mark by which the test knows it. */
  function release(name) {
    const index = join(site.webDir, "index.html");
    const html = readFileSync(index, "utf8");
    const [stylesheet] = /assets\/[\w-]+\.css/.exec(html);
    cpSync(join(site.webDir, stylesheet), join(site.webDir, `assets/${name}.css`));
    const marked = html.replace(/<html[^>]*>/, `<html lang="en" data-version="${name}">`);
    writeFileSync(index, marked.replace(stylesheet, `assets/${name}.css`));
  }
  await serviceWorkerOf(idle);
  await typing.getByLabel("New password").fill("half a pass");

  await server.stop();
  release("second");
  await server.start();
  await typing.getByText("A new version is ready.").waitFor();
  await expectVersion(idle, "second");
  await expect(typing.getByLabel("New password")).toHaveValue("half a pass");
  await link(typing, /Profile/).tap();
  await expectVersion(typing, "second");
  await expect(typing).toHaveURL("/profile");

  await test.step("coming back to the app also finds it", async () => {
    await idle.getByRole("heading", { name: "Inbox" }).waitFor();
    release("third");
    await comeBackTo(idle);
    await expectVersion(idle, "third");
  });

  await test.step("it does not cut a sign-out short", async () => {
    await typing.getByRole("heading", { name: "Achievements" }).tap();
    await comeBackTo(typing);
    await typing.getByText("A new version is ready.").waitFor();
    await button(typing, "Sign out").tap();
    await link(typing.getByRole("banner"), "Sign in").tap();
    await expectVersion(typing, "third");
    await expect(button(typing, "Sign in")).toBeVisible();
  });
});
