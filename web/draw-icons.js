// Draws the installed app's icons from the favicon. Run `npm run icons -w web` after changing that, and commit them.
import { readFileSync } from "node:fs";
import process from "node:process";
import { chromium } from "@playwright/test";

const BRAND = "#14305a";
const die = readFileSync("public/favicon.svg", "utf8");
/** Android shows only the shape of a notification's badge, so that one is the die's edges alone. */
const edges = die.replace(/fill="#\w+"/, 'fill="none"').replace(/stroke="#\w+"/, 'stroke="#fff"');

/** `share` is how much of the icon's height the die takes. A launcher may crop a maskable icon to its middle 80%. */
const ICONS = [
  { name: "192", size: 192, share: 0.8, drawing: die, background: BRAND, radius: "22%" },
  { name: "512", size: 512, share: 0.8, drawing: die, background: BRAND, radius: "22%" },
  { name: "maskable", size: 512, share: 0.64, drawing: die, background: BRAND, radius: "0" },
  { name: "apple-touch", size: 180, share: 0.76, drawing: die, background: BRAND, radius: "0" },
  { name: "badge", size: 96, share: 0.96, drawing: edges, background: "none", radius: "0" },
];

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const page = await browser.newPage();
for (const { name, size, share, drawing, background, radius } of ICONS) {
  await page.setViewportSize({ width: size, height: size });
  await page.setContent(`<style>
    div { position: fixed; inset: 0; display: grid; place-items: center; background: ${background}; border-radius: ${radius} }
    svg { width: ${size * share}px }
  </style><div>${drawing}</div>`);
  await page.screenshot({ path: `public/icons/${name}.png`, omitBackground: true });
}
await browser.close();
