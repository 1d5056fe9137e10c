<script setup lang="ts">
// Changes a webhook's URL and events.
import { ref } from "vue";
import { UpdateWebhookDocument, type WebhookFragment } from "#graphql";
import { useAction } from "@/api/action";
import ActionForm from "@/ui/ActionForm.vue";
import ModalSheet from "@/ui/ModalSheet.vue";
import WebhookFields from "./WebhookFields.vue";

const { webhook } = defineProps<{ webhook: WebhookFragment }>();
const emit = defineEmits<{ close: [] }>();
const action = useAction();
const url = ref(webhook.url);
const events = ref(webhook.events);

async function save(): Promise<void> {
  const input = { webhookId: webhook.id, url: url.value, events: events.value };
  if (await action.run(UpdateWebhookDocument, { input })) emit("close");
}
</script>

<template>
  <ModalSheet title="Edit the webhook" @close="emit('close')">
    <ActionForm :action button="Save" @submit="save">
      <WebhookFields v-model:url="url" v-model:events="events" />
      <p class="note">It keeps its secret, and whatever waits to be sent.</p>
    </ActionForm>
  </ModalSheet>
</template>
