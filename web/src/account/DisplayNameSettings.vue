<script setup lang="ts">
// Sets the name that other people see.
import { ref } from "vue";
import { SetDisplayNameDocument } from "#graphql";
import { useAction } from "@/api/action";
import { useToasts } from "@/shell/toasts";
import ActionForm from "@/ui/ActionForm.vue";
import TextField from "@/ui/TextField.vue";
import { useViewer } from "./viewer";

const viewer = useViewer();
const toasts = useToasts();
const action = useAction();
const displayName = ref(viewer.user?.displayName === viewer.user?.username ? "" : (viewer.user?.displayName ?? ""));

async function save(): Promise<void> {
  const saved = await action.run(SetDisplayNameDocument, { displayName: displayName.value.trim() });
  if (saved?.viewer) toasts.show(`You are now shown as ${saved.viewer.displayName}.`);
}
</script>

<template>
  <ActionForm :action button="Save the name" class="panel" @submit="save">
    <TextField
      v-model="displayName"
      label="Display name"
      name="displayName"
      maxlength="40"
      autocomplete="nickname"
      :placeholder="viewer.user?.username"
      :hint="`Others see it in chats and on your page. You still sign in as ${viewer.user?.username}.`"
    />
  </ActionForm>
</template>
