// Keeps this device's push subscription in step with its user's choice, through sign-outs and the browser's own changes.
import { watch } from "vue";
import { PushDevicesDocument, PushSubscribeDocument, PushUnsubscribeDocument } from "#graphql";
import { fetchQuery, markStale, mutate } from "@/api/client";
import { onConnect } from "@/api/socket";
import { userId } from "@/api/tokens";
import { hasId } from "@/lists";
import { browserSubscription, canPush, isForKey, subscribeBrowser, unsubscribeBrowser } from "./browser";
import { pushChoice } from "./choice";

/** The choice is kept, so that push comes back when its user does. */
async function suspend(chooserId: string): Promise<void> {
  pushChoice.value = { userId: chooserId };
  await unsubscribeBrowser();
}

async function renew(chooserId: string, publicKey: string, oldId: string | undefined): Promise<void> {
  const input = await subscribeBrowser(publicKey);
  if (userId.value !== chooserId) return;
  const { data } = await mutate(PushSubscribeDocument, { input });
  const id = data?.result.subscription?.id;
  if (!id) return;
  pushChoice.value = { userId: chooserId, subscription: { id, endpoint: input.endpoint } };
  if (oldId && oldId !== id) await mutate(PushUnsubscribeDocument, { subscriptionId: oldId });
}

async function reconcile(): Promise<void> {
  const choice = pushChoice.value;
  if (!choice) return;
  if (choice.userId !== userId.value) return suspend(choice.userId);
  if (Notification.permission !== "granted") return;

  const { data } = await fetchQuery(PushDevicesDocument, {});
  const own = await browserSubscription();
  const publicKey = data?.serverInfo.pushPublicKey;
  // The reply says nothing of a choice that was made while it was on its way.
  if (!publicKey || !data.viewer || pushChoice.value !== choice || userId.value !== choice.userId) return;

  const known = choice.subscription;
  const isAsTheServerKnewIt = own && own.endpoint === known?.endpoint && isForKey(own, publicKey);
  if (!isAsTheServerKnewIt) return renew(choice.userId, publicKey, known?.id);
  if (hasId(data.viewer.pushSubscriptions, known.id)) return;

  // The user has removed this device from the list, on another.
  pushChoice.value = null;
  markStale(["PushDevices", "Account"]);
  await unsubscribeBrowser();
}

export function keepPushSubscription(): void {
  if (!canPush) return;
  let underWay = Promise.resolve();

  /** The checks run one at a time. What a failed one leaves undone, the next does. */
  function check(): void {
    underWay = underWay.then(reconcile).catch(console.warn);
  }

  watch(userId, check, { immediate: true });
  onConnect(check);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) check();
  });
}
