<script setup lang="ts">
// Lists a league's webhooks, beside the form for a new one.
import { computed, shallowRef } from "vue";
import { type LeagueFragment, WebhooksDocument } from "#graphql";
import { poll, useLoad } from "@/api/queries";
import EmptyState from "@/ui/EmptyState.vue";
import LoadState from "@/ui/LoadState.vue";
import NewSecret from "@/ui/NewSecret.vue";
import NewWebhookForm, { type NewWebhook } from "./NewWebhookForm.vue";
import { DELIVERY_POLL_SECONDS, isSending } from "./progress";
import WebhookPanel from "./WebhookPanel.vue";

const { league } = defineProps<{ league: LeagueFragment }>();
const load = useLoad(WebhooksDocument, () => ({ league: league.slug }));
const webhooks = computed(() => load.data?.league?.webhooks ?? []);
const canSend = computed(() => !!load.data?.serverInfo.sendsWebhooks);
const created = shallowRef<NewWebhook>();
poll(load, DELIVERY_POLL_SECONDS, () => webhooks.value.some(isSending));

function forgetSecretOf(webhookId: string): void {
  if (created.value?.id === webhookId) created.value = undefined;
}
</script>

<template>
  <p class="note">
    A webhook tells a program of yours, such as the league's own site, of each result, move and draft pick as it
    happens.
  </p>
  <LoadState :of="load">
    <div class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:gap-8">
      <div v-if="webhooks.length" class="flex flex-col gap-4">
        <WebhookPanel v-for="webhook in webhooks" :key="webhook.id" :webhook :can-send @deleted="forgetSecretOf" />
      </div>
      <EmptyState v-else-if="canSend" text="This league has no webhooks." />
      <NewSecret v-if="created" title="The webhook's secret" :secret="created.secret" @done="created = undefined">
        Each event is signed with it. Your receiver can check the signature with any Standard Webhooks library.
      </NewSecret>
      <NewWebhookForm v-else-if="canSend" :league-id="league.id" @created="created = $event" />
      <section v-else class="panel flex flex-col gap-2 max-md:order-first">
        <h2 class="heading">Webhooks are off</h2>
        <p>
          This server may not call any receiver. Its operator must add your receiver's host to the
          <code>allowed_hosts</code> setting.
        </p>
      </section>
    </div>
  </LoadState>
</template>
