// Whether a screen can be read and used at a given size.
import { join } from "node:path";
import { expect } from "@playwright/test";

/** The narrowest, an upright one with its browser's bars showing, and one on its side. */
export const SMALL_PHONES = [
  { width: 320, height: 568 },
  { width: 375, height: 553 },
  { width: 667, height: 375 },
];

/** The parts of the game screen that must never be out of sight. */
export const NEEDED_TO_DECIDE = [
  "header h1",
  "[aria-label=Bases]",
  "[aria-label=Pitcher] [aria-label=Chart]",
  "[aria-label=Batter] [aria-label=Chart]",
  "[aria-label=Tutorial]",
  "[aria-label=Turn]",
  "[aria-label=Calls] button",
].join();

const SMALLEST_TEXT = 11;

/** Runs `check` with the page at each size, and then gives the page its own size back. */
export async function atEachSize(page, sizes, check) {
  const own = page.viewportSize();
  for (const size of sizes) {
    await resize(page, size);
    await check(`${size.width}x${size.height}`);
  }
  await resize(page, own);
}

async function resize(page, size) {
  await page.setViewportSize(size);
  // Scripts hear of a media query's change at the next frame.
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
}

function illegibleText(smallest) {
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const faults = [];
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const holder = text.parentElement;
    if (!text.data.trim() || !holder.checkVisibility() || holder.closest(".sr-only, svg")) continue;
    const size = parseFloat(getComputedStyle(holder).fontSize);
    if (size < smallest) faults.push(`"${text.data}" is ${size} px`);
    // A longer run is an id, or a name made to be too long.
    for (const word of text.data.matchAll(/(?<![\p{L}\d])[\p{L}\d]{2,16}(?![\p{L}\d])/gu)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const lines = new Set([...range.getClientRects()].map(({ top }) => Math.round(top)));
      if (lines.size > 1) faults.push(`"${word[0]}" is broken, in "${text.data}"`);
    }
  }
  for (const chart of root.querySelectorAll("[aria-label=Chart]")) {
    if (chart.scrollWidth > chart.clientWidth + 1) faults.push(`the chart "${chart.textContent}" is cut off`);
  }
  return faults;
}

/** No text is too small, no word is broken, and nothing sticks out. With SCREENSHOTS set, it leaves a picture. */
export async function expectLegible(page, name) {
  const { width, height } = page.viewportSize();
  const where = `${width}x${height}-${name}`;
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${where}.png`) });
  expect.soft(await page.evaluate(illegibleText, SMALLEST_TEXT), where).toEqual([]);
  expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), `${where} fits the width`).toBe(width);
}

/** The text of whatever `selector` finds that is cut off or covered. */
export function outOfSight(selector) {
  return [...document.querySelectorAll(selector)].flatMap((part) => {
    const { left, width, top, bottom } = part.getBoundingClientRect();
    const isSeenAt = (y) => part.contains(document.elementFromPoint(left + width / 4, y));
    return isSeenAt(top + 2) && isSeenAt(bottom - 2) ? [] : part.textContent;
  });
}
