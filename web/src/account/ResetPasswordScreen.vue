<script setup lang="ts">
// Asks for a link to reset a password, or sets a new password from such a link.
import { computed, ref } from "vue";
import { useRoute, useRouter } from "vue-router";
import { RequestResetDocument, ResetPasswordDocument } from "#graphql";
import { useAction } from "@/api/action";
import { storeSession } from "@/api/tokens";
import { fromFragment } from "@/router";
import ActionForm from "@/ui/ActionForm.vue";
import TextField from "@/ui/TextField.vue";
import EntryPanel from "./EntryPanel.vue";

const route = useRoute();
const router = useRouter();
const action = useAction();
const token = computed(() => fromFragment(route, "token"));
const email = ref("");
const newPassword = ref("");
const isSent = ref(false);

async function request(): Promise<void> {
  isSent.value = !!(await action.run(RequestResetDocument, { email: email.value }));
}

async function reset(token: string): Promise<void> {
  const result = await action.run(ResetPasswordDocument, { input: { token, newPassword: newPassword.value } });
  if (!result?.session) return;
  storeSession(result.session);
  await router.replace("/");
}
</script>

<template>
  <EntryPanel title="Reset your password">
    <ActionForm v-if="token" :action button="Set the password" @submit="reset(token)">
      <TextField
        v-model="newPassword"
        label="New password"
        name="newPassword"
        type="password"
        required
        autocomplete="new-password"
      />
    </ActionForm>
    <p v-else-if="isSent" role="status">If that address has an account, a link is on its way. It works for an hour.</p>
    <ActionForm v-else :action button="Send me a link" @submit="request">
      <TextField v-model="email" label="Email" name="email" type="email" required autocomplete="email" />
    </ActionForm>
  </EntryPanel>
</template>
