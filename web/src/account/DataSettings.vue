<script setup lang="ts">
// Lets a user turn off telemetry, download their data or delete their account.
import { computed, ref } from "vue";
import { useRouter } from "vue-router";
import { type AccountFragment, DeleteAccountDocument, SetTelemetryDocument } from "#graphql";
import { useAction } from "@/api/action";
import { accessToken, clearSession } from "@/api/tokens";
import { useToasts } from "@/shell/toasts";
import ActionForm from "@/ui/ActionForm.vue";
import CheckField from "@/ui/CheckField.vue";
import ModalSheet from "@/ui/ModalSheet.vue";
import ProblemList from "@/ui/ProblemList.vue";
import CurrentPasswordField from "./CurrentPasswordField.vue";
import { useViewer } from "./viewer";

defineProps<{ account: AccountFragment }>();
const viewer = useViewer();
const router = useRouter();
const toasts = useToasts();
const sharing = useAction();
const deleting = useAction();
const isAsking = ref(false);
const password = ref("");
const isShared = computed({
  get: () => !!viewer.user?.sharesTelemetry,
  set: (isShared) => sharing.run(SetTelemetryDocument, { isShared }),
});

async function download(): Promise<void> {
  try {
    const reply = await fetch("/export/account.json", { headers: { authorization: `Bearer ${await accessToken()}` } });
    if (!reply.ok) return toasts.show((await reply.json()).errors[0].message);
    const href = URL.createObjectURL(await reply.blob());
    Object.assign(document.createElement("a"), { href, download: "dugout-account.json" }).click();
    URL.revokeObjectURL(href);
  } catch {
    toasts.show("The download failed. Try again.");
  }
}

async function remove(): Promise<void> {
  if (!(await deleting.run(DeleteAccountDocument, { password: password.value || undefined }))) return;
  clearSession();
  await router.push("/");
  toasts.show("Your account is deleted.");
}
</script>

<template>
  <section class="panel flex flex-col gap-3">
    <h2 class="heading">Your data</h2>
    <CheckField v-model="isShared">Tell this server which screens I use</CheckField>
    <p class="note">That record is kept for 30 days, and is not shared. Turning this off deletes it.</p>
    <ProblemList :problems="sharing.problems" />
    <button class="button" @click="download">Download my data</button>
    <button class="button danger" @click="isAsking = true">Delete my account</button>
    <ModalSheet v-if="isAsking" title="Delete your account?" @close="isAsking = false">
      <ActionForm :action="deleting" button="Delete it for good" is-dangerous @submit="remove">
        <p>
          This cannot be undone. You lose your teams, with their cards and coins. The teams stay in their leagues, and
          the games that you played stay on record.
        </p>
        <CurrentPasswordField v-if="account.hasPassword" v-model="password" />
      </ActionForm>
    </ModalSheet>
  </section>
</template>
