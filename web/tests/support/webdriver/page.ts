// Uses a page through WebDriver, which by itself waits for nothing.
import { expect } from "@playwright/test";
import { Key } from "selenium-webdriver";

const PATIENCE = { timeout: 60_000, intervals: [100, 250] };

/** Runs in the page. Gives the first match that a user could use now, and scrolls it clear of the fixed bars. */
function findUsable(selector, pattern) {
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  const nameOf = (element) => element.getAttribute("aria-label") ?? (element.labels?.[0] ?? element).textContent;
  const found = [...root.querySelectorAll(selector)].find(
    (element) =>
      element.checkVisibility() &&
      !element.matches(":disabled, [aria-disabled=true]") &&
      new RegExp(pattern).test(nameOf(element).replace(/\s+/g, " ").trim()),
  );
  found?.scrollIntoView({ block: "center" });
  return found ?? null;
}

/** Runs in the page. Notes a click on `element`, and stops one that lands elsewhere because the page has moved. */
function aimAt(element) {
  window.aim?.listening.abort();
  const aim = { isHit: false, listening: new AbortController() };
  function screen(event) {
    if (element.contains(event.target)) {
      aim.isHit ||= event.type === "click";
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }
  for (const type of ["mousedown", "click"]) {
    addEventListener(type, screen, { capture: true, signal: aim.listening.signal });
  }
  window.aim = aim;
}

/** Runs in the page. */
function textsOf(selector) {
  return [...document.querySelectorAll(selector)].map(({ textContent }) => textContent.replace(/\s+/g, " ").trim());
}

export class DrivenPage {
  constructor(driver, server) {
    this.driver = driver;
    this.server = server;
  }

  goto(path) {
    return this.driver.get(`${this.server.url}${path}`);
  }

  /** The page may draw the element again, or move it, between its being found and used. Then this tries again. */
  use(selector, name, action) {
    return expect(async () => {
      const element = await this.driver.executeScript(findUsable, selector, name.source);
      expect(element, `a usable "${selector}" named ${name}`).not.toBeNull();
      await action(element);
    }).toPass(PATIENCE);
  }

  press(name, selector = "a, button") {
    return this.use(selector, name, async (element) => {
      await this.driver.executeScript(aimAt, element);
      await element.click();
      expect(await this.driver.executeScript(() => window.aim.isHit), `the click reached ${name}`).toBe(true);
    });
  }

  fill(label, text) {
    return this.use("input, textarea", label, async (element) => {
      await element.sendKeys(Key.chord(Key.CONTROL, "a"));
      await element.sendKeys(text);
      expect(await element.getProperty("value")).toBe(text);
    });
  }

  heightOf(selector) {
    return this.driver.executeScript((wanted) => document.querySelector(wanted).offsetHeight, selector);
  }

  texts(selector) {
    return this.driver.executeScript(textsOf, selector);
  }

  /** Waits for the texts of all that `selector` finds to meet the matcher that follows. */
  expectTexts(selector) {
    return expect.poll(() => this.texts(selector), { ...PATIENCE, message: selector });
  }

  /** Like `expectTexts`, with the texts joined. */
  expectText(selector) {
    return expect.poll(async () => (await this.texts(selector)).join(" "), { ...PATIENCE, message: selector });
  }
}
