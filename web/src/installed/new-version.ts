// Loads a new build of the front end in a tab that has outlived an upgrade of the server.
import { nextTick, watch } from "vue";
import type { Router } from "vue-router";
import { isConnected } from "@/api/socket";
import { boundedFetch } from "@/api/tokens";
import { useToasts } from "@/shell/toasts";
import { followWorkInHand } from "./work-in-hand";

/** These files' names change with their contents, and the script has the name of every other file. */
function builtFilesOf(page: Document): (string | null)[] {
  const tags = page.querySelectorAll("script[src^='/assets/'], link[rel=stylesheet][href^='/assets/']");
  return [...tags].map((tag) => tag.getAttribute("src") ?? tag.getAttribute("href"));
}

async function serverHasAnotherBuild(): Promise<boolean> {
  try {
    const reply = await boundedFetch("/", { cache: "no-cache" });
    const served = new DOMParser().parseFromString(await reply.text(), "text/html");
    const running = builtFilesOf(document);
    return reply.ok && builtFilesOf(served).some((file) => !running.includes(file));
  } catch {
    return false;
  }
}

/** Loads a new build at once if nothing is in hand, and otherwise when the user goes to another screen. */
export function takeNewVersions(router: Router): void {
  const hasWorkInHand = followWorkInHand(router);
  let isOutdated = false;
  let hasDropped = false;

  async function check(): Promise<void> {
    if (!(await serverHasAnotherBuild())) return;
    if (!hasWorkInHand()) location.reload();
    else if (!isOutdated) useToasts().show("A new version is ready. It loads when you leave this page.");
    isOutdated = true;
  }

  // An upgrade drops the socket, but a phone that was asleep may take a while to notice.
  watch(isConnected, (isUp) => {
    if (isUp && hasDropped) check();
    hasDropped ||= !isUp;
  });
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) check();
  });
  router.afterEach(async (to, from, failure) => {
    if (!isOutdated || failure || to.path === from.path) return;
    // The last screen must be gone first, with its sheets and its guard against leaving.
    await nextTick();
    if (isConnected.value && !hasWorkInHand()) location.reload();
  });
}
