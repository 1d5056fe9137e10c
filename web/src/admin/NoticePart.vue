<script setup lang="ts">
// Puts up the operator's notice, or takes it down.
import { computed, ref } from "vue";
import { SetNoticeDocument } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useAction } from "@/api/action";
import { formatDayAndTime } from "@/format";
import ActionForm from "@/ui/ActionForm.vue";
import TextField from "@/ui/TextField.vue";

const viewer = useViewer();
const setting = useAction();
const clearing = useAction();
const notice = computed(() => viewer.load.data?.serverInfo.notice);
const text = ref("");
const localExpiry = ref("");

async function putUp(): Promise<void> {
  const expiresAt = localExpiry.value ? new Date(localExpiry.value).toISOString() : undefined;
  if (!(await setting.run(SetNoticeDocument, { input: { text: text.value, expiresAt } }))) return;
  text.value = "";
  localExpiry.value = "";
}

const takeDown = () => clearing.run(SetNoticeDocument, { input: { text: "" } });
</script>

<template>
  <div class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:gap-8">
    <ActionForm :action="setting" button="Put the notice up" class="panel" @submit="putUp">
      <h2 class="heading">New notice</h2>
      <TextField
        v-model="text"
        label="Text"
        name="text"
        required
        maxlength="300"
        autocomplete="off"
        hint="Say when the server will be down, for example. It shows in every league, in place of any other notice."
      />
      <TextField
        v-model="localExpiry"
        label="Take it down at"
        name="expiresAt"
        type="datetime-local"
        hint="This is in your own time zone. Leave it empty to keep the notice until you take it down."
      />
    </ActionForm>
    <ActionForm v-if="notice" :action="clearing" button="Take it down" is-dangerous class="panel" @submit="takeDown">
      <h2 class="heading">Up now</h2>
      <p>{{ notice.text }}</p>
      <p v-if="notice.expiresAt" class="note">It comes down on {{ formatDayAndTime(notice.expiresAt) }}.</p>
    </ActionForm>
    <p v-else class="note">No notice is up.</p>
  </div>
</template>
