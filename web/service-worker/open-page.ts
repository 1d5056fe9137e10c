// Opens the page that a tapped notification is about.
import type { OpenPageMessage } from "../src/installed/worker-message";

declare const self: ServiceWorkerGlobalScope;

const ANSWER_WITHIN_MS = 3000;

/** The server's links may lead to another front end of the league. This one's inbox has the same news. */
function pageOnThisSite(link: string | undefined): URL {
  const inbox = new URL("/inbox", self.location.origin);
  return link?.startsWith(`${self.location.origin}/`) ? new URL(link) : inbox;
}

/** Prefers a window that has the page already, and then the one that was used last. The API's explorer is left alone. */
async function findWindow(page: URL): Promise<WindowClient | undefined> {
  const all = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const pathOf = (client: WindowClient) => new URL(client.url).pathname;
  const windows = all.filter((client) => !pathOf(client).startsWith("/graphql"));
  return windows.find((client) => pathOf(client) === page.pathname) ?? windows[0];
}

/** Asks the app in a window to go to the page, which lets it guard unsaved work. Says whether the app answered. */
function askToOpen(client: WindowClient, page: URL): Promise<boolean> {
  const message: OpenPageMessage = { type: "open-page", path: page.pathname + page.search + page.hash };
  const { port1: answers, port2: answerTo } = new MessageChannel();
  return new Promise((resolve) => {
    answers.onmessage = () => resolve(true);
    setTimeout(() => resolve(false), ANSWER_WITHIN_MS);
    client.postMessage(message, [answerTo]);
  });
}

export async function openPage(link: string | undefined): Promise<void> {
  const page = pageOnThisSite(link);
  const client = await findWindow(page);
  if (!client) {
    await self.clients.openWindow(page);
    return;
  }
  // The focus comes first, since a phone freezes a window that is out of sight.
  await client.focus().catch(() => undefined);
  if (await askToOpen(client, page)) return;
  await client.navigate(page).catch(() => self.clients.openWindow(page));
}
