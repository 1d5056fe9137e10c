<script setup lang="ts">
// Makes the first admin, by the link that a server with no admin prints when it starts.
import { BecomeAdminDocument } from "#graphql";
import AccountFirst from "@/account/AccountFirst.vue";
import EntryPanel from "@/account/EntryPanel.vue";
import { useLinkCode } from "@/account/link-code";
import { useViewer } from "@/account/viewer";
import { useAction } from "@/api/action";
import ActionForm from "@/ui/ActionForm.vue";

const viewer = useViewer();
const action = useAction();
const code = useLinkCode();

async function becomeAdmin(): Promise<void> {
  if (await action.run(BecomeAdminDocument, { input: { code: code.value } })) code.value = "";
}
</script>

<template>
  <EntryPanel title="Become the admin">
    <template v-if="viewer.user?.isAdmin">
      <p role="status">You are an admin of this server.</p>
      <RouterLink to="/admin" class="button primary">Open the admin's screen</RouterLink>
      <RouterLink to="/found" class="button">Found a league</RouterLink>
    </template>
    <p v-else-if="!code && !action.isBusy">
      This page needs the whole link that the server prints when it starts with no admin.
    </p>
    <ActionForm v-else-if="viewer.user" :action button="Make me the admin" @submit="becomeAdmin">
      <p>
        This makes <b>{{ viewer.user.username }}</b> the admin, who can run every league and ban users. The link works
        once.
      </p>
    </ActionForm>
    <template v-else>
      <p>This link makes you the first admin of this server. You need an account for that.</p>
      <AccountFirst />
    </template>
  </EntryPanel>
</template>
