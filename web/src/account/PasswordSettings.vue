<script setup lang="ts">
import { ref } from "vue";
import { type AccountFragment, ChangePasswordDocument } from "#graphql";
import { useAction } from "@/api/action";
import { useToasts } from "@/shell/toasts";
import ActionForm from "@/ui/ActionForm.vue";
import TextField from "@/ui/TextField.vue";

defineProps<{ account: AccountFragment }>();
const [action, toasts, current, next] = [useAction(), useToasts(), ref(""), ref("")];

async function change(): Promise<void> {
  if (
    !(await action.run(ChangePasswordDocument, {
      input: { currentPassword: current.value || undefined, newPassword: next.value },
    }))
  )
    return;
  [current.value, next.value] = ["", ""];
  toasts.say("Your password is set, and your other devices are signed out.");
}
</script>

<template>
  <ActionForm :action button="Set the password" class="panel" @submit="change">
    <h2 class="heading">Password</h2>
    <TextField
      v-if="account.hasPassword"
      v-model="current"
      label="Current password"
      name="currentPassword"
      type="password"
      required
      autocomplete="current-password"
    />
    <TextField
      v-model="next"
      label="New password"
      name="newPassword"
      type="password"
      required
      autocomplete="new-password"
    />
  </ActionForm>
</template>
