// Gives a test a server of its own, and a page of it in Firefox or WebKit.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { Server } from "../server";
import { DrivenPage } from "./page";
import { copyFrontEndWithRecorder, recordedProblems } from "./problems";

/** Runs in the page. A failed test prints this, since WebKit's driver can hang when asked for a picture. */
const describePage = () => `${location.href} shows:\n${document.body.innerText}`;

export const test = base.extend({
  /** The steps that a test adds to this list run after it, last first, even if it fails. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  cleanUp: async ({}, use) => {
    const steps = [];
    await use(steps);
    for (const step of steps.toReversed()) {
      try {
        await step();
      } catch (error) {
        // A browser that has crashed cannot quit, and the rest must still be ended.
        console.warn(`A step of the clean-up failed: ${error}`);
      }
    }
  },

  /** Any script error or breach of the content security policy fails the test. */
  openIn: async ({ cleanUp }, use, testInfo) => {
    const folder = mkdtempSync(join(tmpdir(), "dugout-browser-"));
    cleanUp.push(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
    const frontEnd = join(folder, "front-end");
    copyFrontEndWithRecorder(frontEnd);
    const server = await new Server({ DUGOUT_WEB_DIR: frontEnd }).start();
    cleanUp.push(() => server.remove());

    const drivers = [];
    await use(async (startBrowser) => {
      const driver = await startBrowser(folder, cleanUp);
      drivers.push(driver);
      return new DrivenPage(driver, server);
    });
    for (const driver of drivers) {
      if (testInfo.errors.length) console.log(await driver.executeScript(describePage));
      expect(await recordedProblems(driver)).toEqual([]);
    }
  },
});
