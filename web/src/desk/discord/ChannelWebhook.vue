<script setup lang="ts">
// Sets or removes the Discord webhook by which a league's notifications are posted in a channel.
import { ref } from "vue";
import { SetChannelWebhookDocument, type WebhookStatus } from "#graphql";
import { useAction } from "@/api/action";
import { useToasts } from "@/shell/toasts";
import ActionForm from "@/ui/ActionForm.vue";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import TextField from "@/ui/TextField.vue";

const STATUS_TEXTS: Record<WebhookStatus, string> = {
  UNSET: "No webhook is saved.",
  SET: "A webhook is saved. Its URL is never shown again.",
  REFUSED: "Discord no longer knows the saved webhook. Nothing is posted until you save another.",
};

const { leagueId, status } = defineProps<{ leagueId: string; status: WebhookStatus; isAllowed: boolean }>();
const toasts = useToasts();
const saving = useAction();
const removing = useAction();
const url = ref("");

async function save(): Promise<void> {
  if (!(await saving.run(SetChannelWebhookDocument, { input: { leagueId, url: url.value } }))) return;
  url.value = "";
  toasts.show("The webhook is saved.");
}

async function remove(): Promise<void> {
  await removing.run(SetChannelWebhookDocument, { input: { leagueId, url: null } });
}
</script>

<template>
  <section aria-label="Channel for notifications" class="panel flex flex-col gap-3">
    <h2 class="heading">Channel for notifications</h2>
    <p class="note">
      Managers who choose “League channel” in Settings get their notifications in one Discord channel. This needs no
      bot.
    </p>
    <template v-if="isAllowed || status !== 'UNSET'">
      <p role="status" :class="{ 'text-bad': status === 'REFUSED' }">{{ STATUS_TEXTS[status] }}</p>
      <ActionForm :action="saving" button="Save the webhook" @submit="save">
        <TextField
          v-model="url"
          label="The channel's webhook URL"
          name="url"
          type="url"
          hint="In Discord, edit the channel, make a webhook under Integrations, and copy its URL."
          required
          maxlength="500"
          autocomplete="off"
        />
      </ActionForm>
      <ConfirmButton
        v-if="status !== 'UNSET'"
        label="Remove the webhook"
        question="No more notifications are posted in that channel."
        :action="removing"
        :run="remove"
        is-dangerous
      />
    </template>
    <p v-else>It works only once the operator has added discord.com to the <code>allowed_hosts</code> setting.</p>
  </section>
</template>
