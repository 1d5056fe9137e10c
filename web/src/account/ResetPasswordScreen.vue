<script setup lang="ts">
import { computed, ref } from "vue";
import { useRoute, useRouter } from "vue-router";
import { RequestResetDocument, ResetPasswordDocument } from "#graphql";
import { useAction } from "@/api/action";
import { keep } from "@/api/tokens";
import { fromFragment } from "@/router";
import ActionForm from "@/ui/ActionForm.vue";
import TextField from "@/ui/TextField.vue";
import EntryPanel from "./EntryPanel.vue";

const [route, router, action] = [useRoute(), useRouter(), useAction()];
const token = computed(() => fromFragment(route, "token"));
const [email, newPassword, isSent] = [ref(""), ref(""), ref(false)];

async function request(): Promise<void> {
  isSent.value = !!(await action.run(RequestResetDocument, { email: email.value }));
}

async function reset(token: string): Promise<void> {
  const session = (await action.run(ResetPasswordDocument, { input: { token, newPassword: newPassword.value } }))
    ?.session;
  if (!session) return;
  keep(session);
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
