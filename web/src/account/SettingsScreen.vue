<script setup lang="ts">
// Gathers the account's settings on one page.
import { AccountDocument } from "#graphql";
import { useLoad } from "@/api/queries";
import NotificationSettings from "@/inbox/NotificationSettings.vue";
import { useSite } from "@/league/store";
import ThemeSwitch from "@/shell/ThemeSwitch.vue";
import LoadState from "@/ui/LoadState.vue";
import DataSettings from "./DataSettings.vue";
import DiscordSettings from "./DiscordSettings.vue";
import DisplayNameSettings from "./DisplayNameSettings.vue";
import EmailSettings from "./EmailSettings.vue";
import PasswordSettings from "./PasswordSettings.vue";
import TokenSettings from "./TokenSettings.vue";

const site = useSite();
const load = useLoad(AccountDocument, () => ({}));
</script>

<template>
  <h1 class="title">Settings</h1>
  <LoadState :of="load">
    <div v-if="load.data?.viewer" class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:gap-8">
      <NotificationSettings :account="load.data.viewer" />
      <div class="flex flex-col gap-4">
        <DisplayNameSettings />
        <div class="panel"><ThemeSwitch /></div>
        <DiscordSettings
          v-if="site.server?.discordSignInUrl"
          :account="load.data.viewer"
          :sign-in-url="site.server.discordSignInUrl"
        />
        <EmailSettings v-if="site.server?.sendsEmail" :account="load.data.viewer" />
        <PasswordSettings :account="load.data.viewer" />
        <TokenSettings />
        <DataSettings :account="load.data.viewer" />
      </div>
    </div>
  </LoadState>
</template>
