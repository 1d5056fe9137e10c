// The same short visit in Firefox and in WebKit. Every other test runs in Chromium.
import { expect } from "@playwright/test";
import { PASSWORD, playUntil } from "./support/api";
import { startGame } from "./support/site";
import { startFirefox, startWebKit } from "./support/webdriver/browsers";
import { test } from "./support/webdriver/fixtures";

const BROWSERS = [
  { name: "Firefox", start: startFirefox, variable: "FIREFOX" },
  { name: "WebKit", start: startWebKit, variable: "WEBKIT_DRIVER" },
];

/** This is the only load. A later one would cut off the page's requests, which these browsers can report as errors. */
async function startTeam(page) {
  await page.goto("/");
  await page.press(/^Start a team$/);
  await page.fill(/^Username$/, "newcomer");
  await page.fill(/^Email$/, "newcomer@example.com");
  await page.fill(/^Password$/, PASSWORD);
  await page.fill(/^Team name/, "Foxes");
  await page.press(/^Start my team$/);
  await page.expectText("h1").toBe("Foxes");
}

async function openPack(page) {
  await page.press(/^Cards$/, "nav a");
  await page.press(/^Packs$/, "nav a");
  await page.press(/^Buy and open 200/);
  await page.press(/^Turn them all over$/);
  await page.expectTexts("dialog[open] a[href^='/cards/']").toHaveLength(5);
  await page.press(/^Close$/);
  await page.expectText("header a[href='/profile']").toContain("800");
}

async function playComputer(page) {
  await page.press(/^Play$/, "nav a");
  await page.expectText("main form").toContain("Play the computer");
  const formHeight = await page.heightOf("main form");
  await page.press(/^Normal$/, "input");
  expect(await page.heightOf("main form"), "a press does not move the form's button").toBe(formHeight);
  await page.press(/^Play the computer$/);
  await page.press(/./, "[aria-label=Calls] button");
  await page.expectTexts("[aria-label=Dice] [aria-label^=Rolled]").not.toHaveLength(0);
  await page.press(/^More$/);
  await page.press(/^Concede$/);
  await page.expectText("dialog[open]").toContain("Are you sure?");
  await page.press(/^Concede$/);
  await page.expectText("[aria-label=Result]").toContain("Computer won");
  await page.press(/^Dynasty$/, "header a");
}

/** The game moves on only after the page has shown it, so the page can hear of that only by its subscription. */
async function watchLive(page) {
  const { gameId, sides } = await startGame(page.server, "Voles", "Wrens");
  await page.press(/^League$/, "nav a");
  await page.press(/^Watch$/, "nav a");
  await page.press(/Wrens/, "[aria-label='Games in play'] a");
  await page.expectText("header").toContain("1st");
  await playUntil(gameId, sides, ({ inning }) => inning === 2);
  await page.expectText("header").toContain("2nd");
  await playUntil(gameId, sides, ({ inning }) => inning === 3);
  await page.expectText("header").toContain("3rd");
}

for (const { name, start, variable } of BROWSERS) {
  test.describe(name, () => {
    test.skip(process.env[variable] === "none", `${variable} is "none"`);

    test("a newcomer registers, opens a pack, plays the computer and watches a game live", async ({ openIn }) => {
      expect(process.env[variable], `scripts/test sets ${variable}`).toBeTruthy();
      const page = await openIn(start);
      await test.step("register", () => startTeam(page));
      await test.step("open a pack", () => openPack(page));
      await test.step("play the computer", () => playComputer(page));
      await test.step("watch a game", () => watchLive(page));
    });
  });
}
