<script setup lang="ts">
// Shows the account's email address, and sends a link to confirm one.
import { computed, ref } from "vue";
import { type AccountFragment, RequestConfirmationDocument } from "#graphql";
import { useAction } from "@/api/action";
import ActionForm from "@/ui/ActionForm.vue";
import TextField from "@/ui/TextField.vue";
import CurrentPasswordField from "./CurrentPasswordField.vue";

const { account } = defineProps<{ account: AccountFragment }>();
const action = useAction();
const email = ref(account.email ?? "");
const password = ref("");
const status = computed(() => {
  if (account.pendingEmail) return `To confirm ${account.pendingEmail}, open the link that we sent there.`;
  return account.isEmailConfirmed ? "Your address is confirmed." : "Confirm an address to get notifications by email.";
});

async function request(): Promise<void> {
  const input = { email: email.value, password: password.value || undefined };
  await action.run(RequestConfirmationDocument, { input });
}
</script>

<template>
  <ActionForm :action button="Send a confirmation link" class="panel" @submit="request">
    <h2 class="heading">Email</h2>
    <p role="status" class="note">{{ status }}</p>
    <TextField v-model="email" label="Address" name="email" type="email" required autocomplete="email" />
    <CurrentPasswordField v-if="account.hasPassword && email !== account.email" v-model="password" />
  </ActionForm>
</template>
