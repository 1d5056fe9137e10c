// Turns push on and off for this device, at the user's word.
import { useEventListener } from "@vueuse/core";
import { computed, reactive, ref } from "vue";
import { type PushDeviceFragment, PushSubscribeDocument, PushUnsubscribeDocument } from "#graphql";
import { useAction } from "@/api/action";
import { untilFresh } from "@/api/client";
import { userId } from "@/api/tokens";
import { canPush, subscribeBrowser, unsubscribeBrowser } from "./browser";
import { pushChoice } from "./choice";

const NOT_ALLOWED = "Push stays off until you allow notifications. Try again, and choose Allow.";
const NO_PUSH_SERVICE =
  "Your browser could not turn push on. It may be offline, in a private window, or have push switched off in its settings.";

export function usePushSwitch(devices: () => PushDeviceFragment[]) {
  const action = useAction();
  const isTurningOn = ref(false);
  const permission = ref<NotificationPermission>();
  const thisDevice = computed(() => devices().find(({ id }) => id === pushChoice.value?.subscription?.id));

  function readPermission(): void {
    if (canPush) permission.value = Notification.permission;
  }

  readPermission();
  // The user may have been to the device's settings.
  useEventListener("focus", readPermission);
  useEventListener(document, "visibilitychange", readPermission);

  async function subscribe(chooserId: string, publicKey: string): Promise<void> {
    // Safari asks the user only if this comes straight after their press.
    permission.value = await Notification.requestPermission();
    if (permission.value === "default") action.problems = [{ message: NOT_ALLOWED }];
    if (permission.value !== "granted") return;
    // Upkeep must not undo the new subscription for the sake of an older choice.
    pushChoice.value = null;
    const input = await subscribeBrowser(publicKey);
    if (userId.value !== chooserId) return;
    const id = (await action.run(PushSubscribeDocument, { input }))?.subscription?.id;
    if (!id) return unsubscribeBrowser();
    pushChoice.value = { userId: chooserId, subscription: { id, endpoint: input.endpoint } };
    await untilFresh();
  }

  async function turnOn(publicKey: string): Promise<void> {
    if (isTurningOn.value || !userId.value) return;
    isTurningOn.value = true;
    action.clear();
    try {
      await subscribe(userId.value, publicKey);
    } catch {
      action.problems = [{ message: NO_PUSH_SERVICE }];
    }
    isTurningOn.value = false;
  }

  async function remove({ id }: PushDeviceFragment): Promise<void> {
    const isThisDevice = id === thisDevice.value?.id;
    if (!(await action.run(PushUnsubscribeDocument, { subscriptionId: id })) || !isThisDevice) return;
    pushChoice.value = null;
    // The server sends no more, whatever the browser makes of this.
    await unsubscribeBrowser().catch(console.warn);
  }

  return reactive({
    thisDevice,
    isOn: computed(() => !!thisDevice.value && permission.value === "granted"),
    isBlocked: computed(() => permission.value === "denied"),
    isBusy: computed(() => isTurningOn.value || action.isBusy),
    problems: computed(() => action.problems),
    turnOn,
    remove,
  });
}
