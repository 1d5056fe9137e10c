<script setup lang="ts">
// Leads a commissioner through tying the league to a Discord server, and shows how that stands.
import { useEventListener } from "@vueuse/core";
import { computed } from "vue";
import { LeagueDiscordDocument, type LeagueFragment } from "#graphql";
import { poll, useLoad } from "@/api/queries";
import LoadState from "@/ui/LoadState.vue";
import ChannelWebhook from "./ChannelWebhook.vue";
import CommandList from "./CommandList.vue";
import DiscordServer from "./DiscordServer.vue";
import SetupSteps from "./SetupSteps.vue";

const { league } = defineProps<{ league: LeagueFragment }>();
const load = useLoad(LeagueDiscordDocument, () => ({ league: league.slug }));
const installUrl = computed(() => load.data?.serverInfo.discordInstallUrl);
const server = computed(() => load.data?.league?.discord);

// The set-up is done in Discord, and nothing announces it.
useEventListener(window, "focus", () => load.reload());
// The bot learns only later whether it may write in a channel.
poll(load, 15, () => !!installUrl.value);
</script>

<template>
  <LoadState :of="load">
    <div class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:gap-8">
      <div class="flex flex-col gap-4">
        <section v-if="!installUrl" class="panel flex flex-col gap-2">
          <h2 class="heading">The bot is off</h2>
          <p>With the Discord bot, a league gets live scores, slash commands and whole games in its Discord server.</p>
          <p>
            The operator of this site has not set up the bot. It needs the settings <code>discord_client_id</code>,
            <code>discord_client_secret</code>, <code>discord_bot_token</code> and <code>discord_public_key</code>.
          </p>
        </section>
        <DiscordServer v-if="server" :server :league-id="league.id" />
        <SetupSteps
          v-if="installUrl"
          :install-url
          :slug="league.slug"
          :discord-username="load.data?.viewer?.discord?.username"
          :is-connected="!!server"
        />
      </div>
      <div class="flex flex-col gap-4">
        <CommandList v-if="installUrl" :league-kind="league.kind" />
        <ChannelWebhook
          :league-id="league.id"
          :status="load.data?.league?.webhookStatus ?? 'UNSET'"
          :is-allowed="!!load.data?.serverInfo.sendsToDiscordWebhooks"
        />
      </div>
    </div>
  </LoadState>
</template>
