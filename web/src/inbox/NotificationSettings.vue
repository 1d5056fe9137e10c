<script setup lang="ts">
// Gathers the settings for notifications: the app, the devices that take push, and where each kind is sent.
import { computed } from "vue";
import { type AccountFragment, PushDevicesDocument } from "#graphql";
import { useLoad } from "@/api/queries";
import InstallPanel from "@/installed/InstallPanel.vue";
import PushSettings from "@/installed/push/PushSettings.vue";
import LoadState from "@/ui/LoadState.vue";
import PreferenceForm from "./PreferenceForm.vue";

defineProps<{ account: AccountFragment }>();
const load = useLoad(PushDevicesDocument, () => ({}));
const publicKey = computed(() => load.data?.serverInfo.pushPublicKey);
</script>

<template>
  <div class="flex flex-col gap-4">
    <InstallPanel />
    <LoadState :of="load">
      <PushSettings v-if="publicKey" :public-key :devices="load.data?.viewer?.pushSubscriptions ?? []" />
      <PreferenceForm :account :has-push="!!publicKey" />
    </LoadState>
  </div>
</template>
