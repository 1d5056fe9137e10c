// Registers the service worker, and goes to the page of a notification that was tapped.
import type { Router } from "vue-router";
import type { OpenPageMessage } from "./worker-message";

/** A page served over plain HTTP has no service worker, and Vite's development server builds none. */
export const hasServiceWorker = import.meta.env.PROD && "serviceWorker" in navigator;

export function registerServiceWorker(): Promise<ServiceWorkerRegistration> {
  return navigator.serviceWorker.register("/service-worker.js");
}

export function startServiceWorker(router: Router): void {
  if (!hasServiceWorker) return;
  navigator.serviceWorker.addEventListener("message", ({ data, ports }: MessageEvent<OpenPageMessage>) => {
    if (data.type !== "open-page") return;
    ports[0]?.postMessage("heard");
    router.push(data.path);
  });
  // The site works without it, and turning push on tries again.
  registerServiceWorker().catch(() => undefined);
}
