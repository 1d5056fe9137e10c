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

/** Checks the screen as it stands. With SCREENSHOTS set to a folder, it also leaves a picture there. */
export async function audit(page, name) {
  await expect(page.getByRole("heading", { level: 1 })).toBeAttached();
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
  await page.evaluate(() => document.fonts.ready);
  const { width } = page.viewportSize();
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${width}-${name}.png`) });

  // The default mode opens another page for each audit, in order to reach into foreign frames, which the app has none of.
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"])
    .options({ resultTypes: ["violations"] })
    .analyze();
  expect
    .soft(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
      name,
    )
    .toEqual([]);
  expect.soft(await page.evaluate(smallTargets, SMALLEST_TARGET), name).toEqual([]);
  expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), `${name} fits the width`).toBe(width);
}
