<script setup lang="ts">
// Adds a webhook to a league.
import { ref } from "vue";
import { CreateWebhookDocument } from "#graphql";
import { useAction } from "@/api/action";
import ActionForm from "@/ui/ActionForm.vue";
import { EVENT_CHOICES } from "./events";
import WebhookFields from "./WebhookFields.vue";

export interface NewWebhook {
  id: string;
  secret: string;
}

const { leagueId } = defineProps<{ leagueId: string }>();
const emit = defineEmits<{ created: [NewWebhook] }>();
const action = useAction();
const url = ref("");
const events = ref(EVENT_CHOICES.map(({ value }) => value));

async function create(): Promise<void> {
  const input = action.withIdempotencyKey({ leagueId, url: url.value, events: events.value });
  const result = await action.run(CreateWebhookDocument, { input });
  if (result?.webhook && result.secret) emit("created", { id: result.webhook.id, secret: result.secret });
}
</script>

<template>
  <ActionForm :action button="Add the webhook" class="panel" @submit="create">
    <h2 class="heading">New webhook</h2>
    <WebhookFields v-model:url="url" v-model:events="events" />
  </ActionForm>
</template>
