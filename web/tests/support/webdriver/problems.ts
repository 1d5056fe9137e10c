// Hears of a page's errors in a browser whose driver does not report them.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../server";

const RECORDER = "record-problems.js";

/** Copies the built front end to `folder`, with the recorder. It is a file, since the policy allows no inline script. */
export function copyFrontEndWithRecorder(folder) {
  cpSync(join(ROOT, "web/dist"), folder, { recursive: true });
  cpSync(join(import.meta.dirname, RECORDER), join(folder, RECORDER));
  const index = join(folder, "index.html");
  writeFileSync(index, readFileSync(index, "utf8").replace("<script", `<script src="/${RECORDER}"></script><script`));
}

/** Gives every problem so far, or null if the recorder never ran. */
export async function recordedProblems(driver) {
  return JSON.parse(await driver.executeScript(() => sessionStorage.getItem("test.problems")));
}
