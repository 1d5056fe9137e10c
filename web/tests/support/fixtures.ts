import { test as base, expect } from "@playwright/test";
import { startOffice } from "./league";
import { Server } from "./server";

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

/** What Chromium logs while a test has taken the server or the network away. */
const CANNOT_CONNECT = /net::ERR_|WebSocket connection to .* failed/;

export const test = base.extend({
  settings: [{}, { scope: "worker", option: true }],
  /** Each file of tests has a server of its own, so that it does not matter which files ran before it. */
  serverOfFile: [
    async ({ settings }, use) => {
      let current;
      await use(async (file) => {
        if (current?.file !== file) {
          await current?.server.remove();
          current = { file, server: await new Server(settings).start() };
        }
        return current.server;
      });
      await current?.server.remove();
    },
    { scope: "worker" },
  ],
  server: async ({ serverOfFile }, use, { file }) => use(await serverOfFile(file)),

  /** A server that no other test uses, for a test that counts what everyone shares, such as the market. */
  emptyServer: async ({ settings }, use) => {
    const server = await new Server(settings).start();
    await use(server);
    await server.remove();
  },

  officeOfWorker: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const office = await startOffice();
      await use(office);
      await office.close();
    },
    { scope: "worker" },
  ],
  /** A worker can outlive an access token, so the admin signs in again for each test. */
  office: async ({ officeOfWorker }, use) => {
    await officeOfWorker.admin.signInAgain();
    await use(officeOfWorker);
  },

  /** Opens `path` in a browser of its own. Any script error or breach of the content security policy fails the test. */
  visit: async ({ browser, server }, use) => {
    const [contexts, problems] = [[], []];
    await use(async (path, { as: user = undefined, at = server, ...device } = PHONE) => {
      const session = user && { ...user.session, userId: user.session.viewer.id, renewAt: Date.now() + 600_000 };
      const localStorage = user ? [{ name: "dugout.session", value: JSON.stringify(session) }] : [];
      const context = await browser.newContext({
        reducedMotion: "reduce",
        // A service worker would hide pages' requests from `page.route`. The tests of the installed app allow it.
        serviceWorkers: "block",
        baseURL: at.url,
        storageState: { cookies: [], origins: [{ origin: at.url, localStorage }] },
        ...device,
      });
      contexts.push(context);
      const page = await context.newPage();
      page.on("pageerror", (error) => problems.push(error.stack));
      page.on(
        "console",
        (line) => line.type() === "error" && !CANNOT_CONNECT.test(line.text()) && problems.push(line.text()),
      );
      await page.goto(path);
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(problems).toEqual([]);
  },
});

export { expect };
export const button = (scope, name) => scope.getByRole("button", { name, exact: typeof name === "string" });
export const link = (scope, name) => scope.getByRole("link", { name, exact: typeof name === "string" });
export const region = (scope, name) => scope.getByRole("region", { name, exact: true });

/** Presses a button that asks first, and says yes. */
export async function confirm(page, name) {
  await button(page, name).click();
  await button(page.getByRole("dialog", { name: "Are you sure?" }), name).click();
}

/** A league's entry at /leagues. */
export const door = (page, name) =>
  page.getByRole("listitem").filter({ has: page.getByRole("heading", { name, exact: true }) });

/** Keeps the page's requests for `url` waiting, as a slow network would. Gives the function that lets them go. */
export async function holdBack(page, url, isHeld = () => true) {
  let letGo;
  const isLetGo = new Promise((resolve) => (letGo = resolve));
  await page.route(url, async (route) => {
    if (isHeld(route.request())) await isLetGo;
    await route.fallback();
  });
  return letGo;
}
