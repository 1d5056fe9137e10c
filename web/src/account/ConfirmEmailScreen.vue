<script setup lang="ts">
import { ref } from "vue";
import { useRoute } from "vue-router";
import { ConfirmEmailDocument } from "#graphql";
import { useAction } from "@/api/action";
import { fromFragment } from "@/router";
import ActionForm from "@/ui/ActionForm.vue";
import EntryPanel from "./EntryPanel.vue";

const [route, action, confirmed] = [useRoute(), useAction(), ref<string | null>()];

async function confirm(): Promise<void> {
  confirmed.value = (await action.run(ConfirmEmailDocument, { token: fromFragment(route, "token") ?? "" }))?.email;
}
</script>

<template>
  <EntryPanel title="Confirm your email address">
    <p v-if="confirmed" role="status">{{ confirmed }} is confirmed.</p>
    <!-- It takes a press, since mail scanners open links and the token works once. -->
    <ActionForm v-else :action button="Confirm" @submit="confirm"
      ><p>Press Confirm to use this email address for your account.</p></ActionForm
    >
  </EntryPanel>
</template>
