<script setup lang="ts">
// Lists a webhook's deliveries, and sends again those that have not arrived.
import { computed, ref, watch } from "vue";
import {
  ResendWebhookDocument,
  WebhookDeliveriesDocument,
  type WebhookDeliveryStatus,
  type WebhookFragment,
} from "#graphql";
import { useAction } from "@/api/action";
import { poll, usePages } from "@/api/queries";
import type { Choice } from "@/ui/fields";
import ModalSheet from "@/ui/ModalSheet.vue";
import PagedList from "@/ui/PagedList.vue";
import ProblemList from "@/ui/ProblemList.vue";
import ViewTabs from "@/ui/ViewTabs.vue";
import DeliveryRow from "./DeliveryRow.vue";
import { DELIVERY_POLL_SECONDS, isSending, undeliveredCount } from "./progress";

const FILTERS: Choice<WebhookDeliveryStatus | undefined>[] = [
  { value: undefined, label: "All" },
  { value: "WAITING", label: "Waiting" },
  { value: "DELIVERED", label: "Delivered" },
  { value: "GIVEN_UP", label: "Given up" },
];

const { webhook, canSend } = defineProps<{ webhook: WebhookFragment; canSend: boolean }>();
defineEmits<{ close: [] }>();
const action = useAction();
const status = ref<WebhookDeliveryStatus>();
const deliveries = usePages(
  WebhookDeliveriesDocument,
  () => ({ id: webhook.id, status: status.value }),
  (data) => (data.node?.__typename === "Webhook" ? data.node.deliveries : undefined),
);
const canResend = computed(() => canSend && !webhook.isPaused);
const isWebhookSending = computed(() => isSending(webhook));

/** The list and the webhook's counts load apart, so either may be the first to know that something waits. */
function isAnyOnItsWay(): boolean {
  const showsWaiting = deliveries.items.some((delivery) => delivery.status === "WAITING");
  return isWebhookSending.value || (showsWaiting && !webhook.isPaused);
}

// A poll would cancel the loading of the next page.
poll(deliveries, DELIVERY_POLL_SECONDS, () => !deliveries.isBusy && isAnyOnItsWay());
// The last try may have ended since the last poll.
watch(isWebhookSending, (isStillSending) => {
  if (!isStillSending) deliveries.reload();
});

async function resendAll(): Promise<void> {
  await action.run(ResendWebhookDocument, { input: { webhookId: webhook.id } });
}
</script>

<template>
  <ModalSheet title="Deliveries" @close="$emit('close')">
    <p class="note">The events of the last 30 days for {{ webhook.url }}, newest first.</p>
    <ViewTabs v-model="status" label="Status" :options="FILTERS" />
    <p v-if="webhook.isPaused" class="panel py-2 text-sm">
      This webhook is paused. Nothing is sent until you resume it.
    </p>
    <button
      v-if="canResend && undeliveredCount(webhook)"
      class="button"
      :aria-disabled="action.isBusy"
      @click="resendAll"
    >
      Send again all that have not arrived
    </button>
    <ProblemList :problems="action.problems" />
    <PagedList v-slot="{ item }" :of="deliveries" :empty="status ? 'No delivery has that status.' : 'There are none.'">
      <DeliveryRow :delivery="item" :webhook :can-resend />
    </PagedList>
  </ModalSheet>
</template>
