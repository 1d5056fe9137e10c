import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

const SMALLEST_TARGET = 44;

function smallTargets(smallest) {
  const targets = (document.querySelector("dialog[open]") ?? document).querySelectorAll(
    "a, button, input, select, summary, textarea",
  );
  return [...targets].flatMap((target) => {
    // A press anywhere on a checkbox's label counts.
    const { width, height } = (target.closest("label") ?? target).getBoundingClientRect();
    const isSmall = target.checkVisibility() && Math.round(Math.min(width, height)) < smallest;
    return isSmall ? `${width} x ${height}: ${target.outerHTML.slice(0, 200)}` : [];
  });
}

async function takePicture(page, name) {
  if (!process.env.SCREENSHOTS) return;
  await page.screenshot({ path: join(process.env.SCREENSHOTS, `${page.viewportSize().width}-${name}.png`) });
}

const describe = ({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`;

/** Only colours differ in the dark, so this runs one rule, with the axe that the light audit left in the page. */
async function auditDarkContrast(page, name) {
  await page.emulateMedia({ colorScheme: "dark" });
  await takePicture(page, `${name}-dark`);
  const violations = await page.evaluate(async () => {
    const results = await window.axe.run({ runOnly: ["color-contrast"], resultTypes: ["violations"] });
    return results.violations;
  });
  expect.soft(violations.map(describe), `${name} in the dark`).toEqual([]);
  await page.emulateMedia({ colorScheme: "light" });
}

/** Checks the screen as it stands. With SCREENSHOTS set to a folder, it also leaves a picture of each theme there. */
export async function audit(page, name) {
  await expect(page.getByRole("heading", { level: 1 })).toBeAttached();
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
  await page.evaluate(() => document.fonts.ready);
  const { width } = page.viewportSize();
  await takePicture(page, name);

  // The default mode opens another page for each audit, in order to reach into foreign frames, which the app has none of.
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"])
    .options({ resultTypes: ["violations"] })
    .analyze();
  expect.soft(violations.map(describe), name).toEqual([]);
  await auditDarkContrast(page, name);
  expect.soft(await page.evaluate(smallTargets, SMALLEST_TARGET), name).toEqual([]);
  expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), `${name} fits the width`).toBe(width);
}
