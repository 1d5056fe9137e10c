// Starts what makes the site work as an installed app.
import { until } from "@vueuse/core";
import type { Router } from "vue-router";
import { userId } from "@/api/tokens";
import { keepInstallOffer } from "./install-offer";
import { takeNewVersions } from "./new-version";
import { startServiceWorker } from "./worker";

/** A visitor who never signs in does not download these. */
async function startForUsers(): Promise<void> {
  await until(userId).toBeTruthy();
  const { keepBadge, keepPushSubscription } = await import("./for-users");
  keepBadge();
  keepPushSubscription();
}

export function startInstalledApp(router: Router): void {
  keepInstallOffer();
  startServiceWorker(router);
  takeNewVersions(router);
  // The site works without these, should their script fail to load.
  startForUsers().catch(console.warn);
}
