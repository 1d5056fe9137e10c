// The browser's side of a push subscription.
import type { PushSubscribeInput } from "#graphql";
import { hasServiceWorker, registerServiceWorker } from "../worker";

export const canPush = hasServiceWorker && "PushManager" in window && "Notification" in window;

export async function browserSubscription(): Promise<PushSubscription | undefined> {
  const registration = await navigator.serviceWorker.getRegistration();
  return (await registration?.pushManager.getSubscription()) ?? undefined;
}

function decodeKey(base64Url: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64Url.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}

/** A subscription takes pushes from only the key that it was made for. */
export function isForKey(subscription: PushSubscription, publicKey: string): boolean {
  const ownKey = new Uint8Array(subscription.options.applicationServerKey ?? new ArrayBuffer(0));
  return ownKey.join() === decodeKey(publicKey).join();
}

/** Gives a name such as "Safari on iPhone". */
async function deviceLabel(): Promise<string> {
  const { default: Bowser } = await import("bowser");
  const { browser, os, platform } = Bowser.parse(navigator.userAgent);
  const device = os.name === "iOS" ? platform.model : os.name;
  return [browser.name || "A browser", device].filter(Boolean).join(" on ");
}

/** Subscribes with the browser's push service, and gives what the server needs to know. */
export async function subscribeBrowser(publicKey: string): Promise<PushSubscribeInput> {
  await registerServiceWorker();
  const { pushManager } = await navigator.serviceWorker.ready;
  const old = await pushManager.getSubscription();
  if (old && !isForKey(old, publicKey)) await old.unsubscribe();
  const subscription = await pushManager.subscribe({
    userVisibleOnly: true,
    applicationServerKey: decodeKey(publicKey),
  });
  const { p256dh = "", auth = "" } = subscription.toJSON().keys ?? {};
  return { endpoint: subscription.endpoint, p256dh, auth, label: await deviceLabel() };
}

/** Also takes away the notifications that are showing, so that the device's next user does not read them. */
export async function unsubscribeBrowser(): Promise<void> {
  const subscription = await browserSubscription();
  if (!subscription) return;
  await subscription.unsubscribe();
  const registration = await navigator.serviceWorker.ready;
  for (const notification of await registration.getNotifications()) notification.close();
}
