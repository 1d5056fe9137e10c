<script setup lang="ts">
// Lists the steps that tie a league to a Discord server.
import { ExternalLink } from "@lucide/vue";
import CopyText from "@/ui/CopyText.vue";
import SetupStep from "./SetupStep.vue";

defineProps<{ installUrl: string; slug: string; discordUsername: string | undefined; isConnected: boolean }>();
</script>

<template>
  <section aria-label="Set up the bot" class="panel flex flex-col gap-3">
    <h2 class="heading">Set up the bot</h2>
    <ol class="flex flex-col gap-5">
      <SetupStep :number="1" title="Link your Discord account" :is-done="!!discordUsername">
        <p v-if="discordUsername" class="note">Linked to {{ discordUsername }}.</p>
        <template v-else>
          <p class="note">That is how the bot knows that you run this league.</p>
          <RouterLink to="/settings" class="button self-start">Link it in Settings</RouterLink>
        </template>
      </SetupStep>
      <SetupStep :number="2" title="Add the bot to your server" :is-done="isConnected">
        <template v-if="!isConnected">
          <p class="note">Discord asks you which server. This step shows as done once the next one is.</p>
          <a :href="installUrl" target="_blank" rel="noopener noreferrer" class="button self-start">
            Add the bot<ExternalLink class="size-4" />
          </a>
        </template>
        <a v-else :href="installUrl" target="_blank" rel="noopener noreferrer" class="link -my-2 self-start text-sm">
          Add it to another server
        </a>
      </SetupStep>
      <SetupStep :number="3" title="Run this command in that server" :is-done="isConnected">
        <CopyText label="Command" :text="`/setup league:${slug} scores:#channel transactions:#channel`" />
        <p class="note">
          Choose a channel in place of each #channel. You need the Manage Server permission there. To change the
          channels, run it again and name both.
        </p>
      </SetupStep>
    </ol>
  </section>
</template>
