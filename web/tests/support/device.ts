// Gives headless Chromium what a phone has and it lacks: a push service, a prompt for notifications, and badges.
import { expect } from "@playwright/test";

/** Runs in each page. What must outlive a reload is in local storage. */
function fitPage() {
  if (!location.host) return;
  const stored = (name) => JSON.parse(localStorage.getItem(`device.${name}`));
  const store = (name, value) => localStorage.setItem(`device.${name}`, JSON.stringify(value));

  Object.defineProperty(Notification, "permission", { get: () => stored("permission") ?? "default" });
  Notification.requestPermission = async () => {
    store("permission", stored("permission") ?? stored("answer") ?? "granted");
    return Notification.permission;
  };
  navigator.setAppBadge = async (count) => store("badge", count);

  PushManager.prototype.getSubscription = async () => {
    const made = stored("subscription");
    if (!made) return null;
    return {
      endpoint: made.endpoint,
      options: { applicationServerKey: Uint8Array.from(made.serverKey).buffer },
      toJSON: () => made,
      unsubscribe: async () => store("subscription", null),
    };
  };
  PushManager.prototype.subscribe = async function ({ applicationServerKey }) {
    const serverKey = [...applicationServerKey];
    if (!stored("subscription")) store("subscription", { ...(await window.subscribeAtService(serverKey)), serverKey });
    return this.getSubscription();
  };
}

/** Runs in the service worker. It notes what would be shown or opened, and can tap a notification. */
function fitWorker() {
  self.seen = { notifications: [], badge: null, opened: [] };
  self.registration.showNotification = async (title, options) => self.seen.notifications.push({ title, ...options });
  self.navigator.setAppBadge = async (count) => (self.seen.badge = count);
  self.clients.openWindow = async (url) => self.seen.opened.push(`${url}`);
  self.tap = (shown) => {
    const notification = { data: shown.data, close: () => (shown.isClosed = true) };
    return new Promise((waitUntil) => {
      self.dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil }));
    });
  };
}

export async function fitDevice(page, pushService) {
  await page.context().exposeFunction("subscribeAtService", (serverKey) => pushService.subscribe(serverKey));
  await page.context().addInitScript(fitPage);
}

/** Reads the device's "badge" or "subscription". */
export const deviceState = (page, name) =>
  page.evaluate((key) => JSON.parse(localStorage.getItem(key)), `device.${name}`);

/** Sets the "answer" to the prompt, the "permission" or the "subscription". */
export const setDeviceState = (page, name, value) =>
  page.evaluate(([key, text]) => localStorage.setItem(key, text), [`device.${name}`, JSON.stringify(value)]);

export async function serviceWorkerOf(page) {
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
  await expect.poll(() => page.context().serviceWorkers()).toHaveLength(1);
  const [worker] = page.context().serviceWorkers();
  await worker.evaluate(fitWorker);
  return worker;
}

/** Has the browser hand a push to the service worker, and gives the notification that comes of it. */
export async function deliverPush(page, worker, data) {
  const shown = () => worker.evaluate(() => self.seen.notifications);
  const before = await shown();
  const session = await page.context().newCDPSession(page);
  const updated = new Promise((resolve) => session.once("ServiceWorker.workerRegistrationUpdated", resolve));
  await session.send("ServiceWorker.enable");
  const [{ registrationId, scopeURL }] = (await updated).registrations;
  await session.send("ServiceWorker.deliverPushMessage", { origin: new URL(scopeURL).origin, registrationId, data });
  await expect.poll(shown).toHaveLength(before.length + 1);
  return (await shown()).at(-1);
}

/** Taps the latest notification, and waits until the worker has dealt with that. */
export const tapNotification = (worker) => worker.evaluate(() => self.tap(self.seen.notifications.at(-1)));
