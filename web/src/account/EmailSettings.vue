<script setup lang="ts">
import { computed, ref } from "vue";
import { type AccountFragment, RequestConfirmationDocument } from "#graphql";
import { useAction } from "@/api/action";
import ActionForm from "@/ui/ActionForm.vue";
import TextField from "@/ui/TextField.vue";

const { account } = defineProps<{ account: AccountFragment }>();
const [action, email, password] = [useAction(), ref(account.email ?? ""), ref("")];
const standing = computed(() => {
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
    <p role="status" class="note">{{ standing }}</p>
    <TextField v-model="email" label="Address" name="email" type="email" required autocomplete="email" />
    <TextField
      v-if="account.hasPassword && email !== account.email"
      v-model="password"
      label="Your password"
      name="password"
      type="password"
      required
      autocomplete="current-password"
    />
  </ActionForm>
</template>
