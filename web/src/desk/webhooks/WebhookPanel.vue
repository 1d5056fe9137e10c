<script setup lang="ts">
// Shows one webhook, and tests, pauses or deletes it.
import { ref } from "vue";
import { DeleteWebhookDocument, PingWebhookDocument, UpdateWebhookDocument, type WebhookFragment } from "#graphql";
import { useAction } from "@/api/action";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import ProblemList from "@/ui/ProblemList.vue";
import DeliveriesSheet from "./DeliveriesSheet.vue";
import EditWebhookSheet from "./EditWebhookSheet.vue";
import { eventLabel } from "./events";
import { describeProgress } from "./progress";

/** `canSend` is false if the operator allows no receiver. */
const { webhook } = defineProps<{ webhook: WebhookFragment; canSend: boolean }>();
const emit = defineEmits<{ deleted: [webhookId: string] }>();
const action = useAction();
const deleting = useAction();
const isEditing = ref(false);
const isShowingDeliveries = ref(false);

async function sendTest(): Promise<void> {
  if (await action.run(PingWebhookDocument, { webhookId: webhook.id })) isShowingDeliveries.value = true;
}

async function setPaused(isPaused: boolean): Promise<void> {
  await action.run(UpdateWebhookDocument, { input: { webhookId: webhook.id, isPaused } });
}

async function remove(): Promise<void> {
  if (await deleting.run(DeleteWebhookDocument, { webhookId: webhook.id })) emit("deleted", webhook.id);
}
</script>

<template>
  <section :aria-label="webhook.url" class="panel flex flex-col gap-3">
    <div class="flex items-start gap-3">
      <h2 class="min-w-0 flex-1 font-semibold">{{ webhook.url }}</h2>
      <span v-if="webhook.isPaused" class="tag bg-accent">Paused</span>
    </div>
    <ul aria-label="Events" class="flex flex-wrap gap-1">
      <li v-for="event in webhook.events" :key="event" class="tag">{{ eventLabel(event) }}</li>
    </ul>
    <p role="status" class="text-sm">{{ describeProgress(webhook) }}</p>
    <p v-if="webhook.isPaused" class="note">
      Its events are kept, and sent when you resume it. A receiver that answers 410 also pauses its webhook.
    </p>
    <ProblemList :problems="action.problems" />
    <div class="flex flex-col gap-2">
      <div class="flex gap-2 *:[.button]:flex-1">
        <button class="button" @click="isShowingDeliveries = true">Deliveries</button>
        <button v-if="canSend && !webhook.isPaused" class="button" :aria-disabled="action.isBusy" @click="sendTest">
          Send a test
        </button>
      </div>
      <div class="flex gap-2 *:[.button]:flex-1">
        <button v-if="canSend" class="button" @click="isEditing = true">Edit</button>
        <button class="button" :aria-disabled="action.isBusy" @click="setPaused(!webhook.isPaused)">
          {{ webhook.isPaused ? "Resume" : "Pause" }}
        </button>
        <ConfirmButton
          label="Delete"
          :question="`Nothing more is sent to ${webhook.url}, not even the events that are waiting.`"
          :action="deleting"
          :run="remove"
          is-dangerous
        />
      </div>
    </div>
    <EditWebhookSheet v-if="isEditing" :webhook @close="isEditing = false" />
    <DeliveriesSheet v-if="isShowingDeliveries" :webhook :can-send @close="isShowingDeliveries = false" />
  </section>
</template>
