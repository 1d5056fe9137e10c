<script setup lang="ts">
// Sets or changes the account's password.
import { ref } from "vue";
import { type AccountFragment, ChangePasswordDocument } from "#graphql";
import { useAction } from "@/api/action";
import { useToasts } from "@/shell/toasts";
import ActionForm from "@/ui/ActionForm.vue";
import TextField from "@/ui/TextField.vue";
import CurrentPasswordField from "./CurrentPasswordField.vue";

defineProps<{ account: AccountFragment }>();
const action = useAction();
const toasts = useToasts();
const currentPassword = ref("");
const newPassword = ref("");

async function change(): Promise<void> {
  const input = { currentPassword: currentPassword.value || undefined, newPassword: newPassword.value };
  if (!(await action.run(ChangePasswordDocument, { input }))) return;
  currentPassword.value = "";
  newPassword.value = "";
  toasts.show("Your password is set, and your other devices are signed out.");
}
</script>

<template>
  <ActionForm :action button="Set the password" class="panel" @submit="change">
    <h2 class="heading">Password</h2>
    <CurrentPasswordField
      v-if="account.hasPassword"
      v-model="currentPassword"
      label="Current password"
      name="currentPassword"
    />
    <TextField
      v-model="newPassword"
      label="New password"
      name="newPassword"
      type="password"
      required
      autocomplete="new-password"
    />
  </ActionForm>
</template>
