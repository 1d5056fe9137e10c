// The service worker. It caches nothing, so it can never serve a stale page.
// It must import no code from `src`: a shared chunk would make it a module, which not every browser can run as a worker.
import { fetchPage } from "./offline";
import { openPage } from "./open-page";
import { showPush } from "./show-push";

declare const self: ServiceWorkerGlobalScope;

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("activate", (event) => {
  event.waitUntil(self.clients.claim());
  // With this, a page does not wait for the worker to start.
  event.waitUntil(self.registration.navigationPreload?.enable());
});

self.addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate" && event.request.method === "GET") event.respondWith(fetchPage(event));
});

self.addEventListener("push", (event) => event.waitUntil(showPush(event.data)));

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data?.url));
});
