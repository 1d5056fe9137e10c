<script setup lang="ts">
// Shows one delivery with the receiver's last answer, and sends it again.
import { ref } from "vue";
import {
  ResendWebhookDocument,
  type WebhookDeliveryFragment,
  type WebhookDeliveryStatus,
  type WebhookFragment,
} from "#graphql";
import { useAction } from "@/api/action";
import { enumLabel, formatDayAndTime } from "@/format";
import ProblemList from "@/ui/ProblemList.vue";
import { eventLabel } from "./events";

const STATUS_CLASSES: Record<WebhookDeliveryStatus, string> = {
  WAITING: "bg-accent",
  DELIVERED: "bg-good-fill text-white",
  GIVEN_UP: "bg-bad-fill text-white",
};

const { delivery, webhook } = defineProps<{
  delivery: WebhookDeliveryFragment;
  webhook: WebhookFragment;
  canResend: boolean;
}>();
const action = useAction();
const isBodyShown = ref(false);

/** The first tries are seconds apart, and none is more than an hour away. */
const formatTimeOfTry = (time: string): string => new Date(time).toLocaleTimeString();
/** A body is sent as one long line of JSON. */
const indented = (body: string): string => JSON.stringify(JSON.parse(body), null, 2);

async function resend(): Promise<void> {
  await action.run(ResendWebhookDocument, { input: { webhookId: webhook.id, deliveryId: delivery.id } });
}
</script>

<template>
  <div class="flex flex-col gap-1 px-3 pt-3 text-sm">
    <div class="flex items-start justify-between gap-3">
      <h3 class="text-base font-semibold">{{ eventLabel(delivery.event) }}</h3>
      <span class="tag" :class="STATUS_CLASSES[delivery.status]">{{ enumLabel(delivery.status) }}</span>
    </div>
    <p class="text-muted">
      {{ formatDayAndTime(delivery.createdAt) }} · {{ delivery.tries }} {{ delivery.tries === 1 ? "try" : "tries" }}
      <template v-if="delivery.nextTryAt && !webhook.isPaused">
        · next try at <span class="whitespace-nowrap">{{ formatTimeOfTry(delivery.nextTryAt) }}</span>
      </template>
    </p>
    <p v-if="delivery.lastTriedAt">
      Last answer: <b>{{ delivery.lastStatusCode ?? "none." }}</b> {{ delivery.lastAnswer }}
    </p>
    <ProblemList :problems="action.problems" />
    <div class="flex gap-5">
      <button class="link" :aria-expanded="isBodyShown" @click="isBodyShown = !isBodyShown">
        {{ isBodyShown ? "Hide the body" : "Show the body" }}
      </button>
      <button v-if="canResend" class="link" :aria-disabled="action.isBusy" @click="resend">Send again</button>
    </div>
    <div v-if="isBodyShown" class="mb-3 flex flex-col gap-2 rounded-lg bg-subtle p-3 font-mono text-xs">
      <p class="text-muted">webhook-id: {{ delivery.id }}</p>
      <pre class="wrap-anywhere whitespace-pre-wrap">{{ indented(delivery.body) }}</pre>
    </div>
  </div>
</template>
