<script setup lang="ts">
// Sets or removes the Discord webhook by which a league's notifications are posted in a channel.
import { computed, ref } from "vue";
import { SetChannelWebhookDocument, type WebhookStatus } from "#graphql";
import { useAction } from "@/api/action";
import { useSite } from "@/league/store";
import { useToasts } from "@/shell/toasts";
import ActionForm from "@/ui/ActionForm.vue";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import TextField from "@/ui/TextField.vue";

const STATUS_TEXTS: Record<WebhookStatus, string> = {
  UNSET: "No webhook is saved.",
  SET: "A webhook is saved. Its URL is never shown again.",
  REFUSED: "Discord no longer knows the saved webhook. Nothing is posted until you save another.",
};

const { leagueId, status } = defineProps<{ leagueId: string; status: WebhookStatus }>();
const site = useSite();
const toasts = useToasts();
const saving = useAction();
const removing = useAction();
const url = ref("");
const isAskedFor = ref(false);
/** The API does not say whether the operator allows Discord's host, but either of these shows that they do. */
const isKnownToWork = computed(() => !!site.server?.discordSignInUrl || status !== "UNSET");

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
    <template v-if="isKnownToWork || isAskedFor">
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
    <template v-else>
      <p>It works only if the operator has added discord.com to the <code>allowed_hosts</code> setting.</p>
      <button class="button" @click="isAskedFor = true">It is allowed: add a webhook</button>
    </template>
  </section>
</template>
