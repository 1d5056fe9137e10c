<script setup lang="ts">
// Confirms an email address, from the link that was sent there.
import { ref } from "vue";
import { useRoute } from "vue-router";
import { ConfirmEmailDocument } from "#graphql";
import { useAction } from "@/api/action";
import { fromFragment } from "@/router";
import ActionForm from "@/ui/ActionForm.vue";
import EntryPanel from "./EntryPanel.vue";

const route = useRoute();
const action = useAction();
const confirmedEmail = ref<string | null>();

async function confirm(): Promise<void> {
  const token = fromFragment(route, "token") ?? "";
  const result = await action.run(ConfirmEmailDocument, { token });
  confirmedEmail.value = result?.email;
}
</script>

<template>
  <EntryPanel title="Confirm your email address">
    <p v-if="confirmedEmail" role="status">{{ confirmedEmail }} is confirmed.</p>
    <!-- It takes a press, since mail scanners open links and the token works once. -->
    <ActionForm v-else :action button="Confirm" @submit="confirm"
      ><p>Press Confirm to use this email address for your account.</p></ActionForm
    >
  </EntryPanel>
</template>
