// The game screen, as a player uses it.
import { eventsOf } from "./api";
import { button, expect } from "./fixtures";

export const calls = (page) => page.getByRole("group", { name: "Calls" }).getByRole("button");
export const result = (page) => page.getByRole("region", { name: "Result" });
export const gameIdOf = (page) => new URL(page.url()).pathname.split("/").at(-1);

/** Waits until the page can take a call, which gives true, or the game is over. */
export async function hasCall(page) {
  const ready = "[aria-label=Calls] button[aria-disabled=false], [aria-label=Result]";
  const found = await page.waitForFunction((selector) => document.querySelector(selector)?.tagName, ready, {
    polling: 20,
    timeout: 120_000,
  });
  return (await found.jsonValue()) === "BUTTON";
}

/** The page lists every play of the game's record, once and in order. */
export async function expectWholeRecord(page, server) {
  const events = await eventsOf(server, gameIdOf(page));
  const told = events.filter(({ __typename }) =>
    ["PlayMade", "LineupChanged", "RunnerPlaced", "GameEnded"].includes(__typename),
  );
  await button(page, "Plays").click();
  const lines = page.getByRole("list", { name: "Plays" }).locator("li > :first-child");
  await expect(lines).toHaveText(told.map(({ play, commentary }) => play?.broadcast ?? commentary).reverse());
}
