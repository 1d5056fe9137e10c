// Turns a push from the server into a notification, and a count on the app's icon.

declare const self: ServiceWorkerGlobalScope;

interface Push {
  title?: string;
  body?: string;
  url?: string;
  tag?: string;
  waitingGames?: number;
}

function readPush(data: PushMessageData | null): Push {
  try {
    return data?.json() ?? {};
  } catch {
    return {};
  }
}

/** Shows something even for a push that it cannot read, since a browser ends a subscription whose pushes are silent. */
export async function showPush(data: PushMessageData | null): Promise<void> {
  const { title = "League news", body, url, tag, waitingGames } = readPush(data);
  // Without `renotify`, news that replaces older news makes no sound. A browser refuses it if there is no tag.
  const options = { body, tag, renotify: !!tag, data: { url }, icon: "/icons/192.png", badge: "/icons/badge.png" };
  await self.registration.showNotification(title, options);
  if (waitingGames !== undefined) await self.navigator.setAppBadge?.(waitingGames).catch(() => undefined);
}
