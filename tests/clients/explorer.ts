// Uses the explorer in Chromium. The URL's fragment is the id of a public game.
import assert from "node:assert/strict";
import { chromium } from "playwright-core";

const url = new URL(process.argv[2]);
assert(process.env.CHROMIUM, "CHROMIUM must hold the browser's path; scripts/test sets it");
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
try {
  const page = await browser.newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("request", (request) => /^http/.test(request.url()) && !request.url().startsWith(url.origin) && problems.push(request.url()));
  await page.goto(url.href);

  const results = page.locator(".result-window");
  // The button has its menu only once the editor has found the operations.
  await page.locator(".graphiql-execute-button[aria-haspopup=menu]").click();
  await page.getByRole("menuitem", { name: "Cards" }).click();
  await results.getByText('"points"').first().waitFor();

  await page.locator(".graphiql-query-editor .CodeMirror").click();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.insertText(`subscription Board { gameState(gameId: "${url.hash.slice(1)}") { status } }`);
  await page.getByRole("tab", { name: "Board" }).waitFor();
  await page.keyboard.press("ControlOrMeta+Enter");
  await results.getByText('"ACTIVE"').waitFor();

  assert.deepEqual(problems, []);
  console.log("works");
} finally {
  await browser.close();
}
