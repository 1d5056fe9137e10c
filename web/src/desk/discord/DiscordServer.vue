<script setup lang="ts">
// Shows the Discord server and the channels that a league is tied to, and unties it.
import { computed } from "vue";
import { DisconnectDiscordDocument, type DiscordServerFragment } from "#graphql";
import { useAction } from "@/api/action";
import ConfirmButton from "@/ui/ConfirmButton.vue";

const { server, leagueId } = defineProps<{ server: DiscordServerFragment; leagueId: string }>();
const action = useAction();
const channels = computed(() => [
  { purpose: "Live scores", channel: server.scoresChannel },
  { purpose: "Transactions and the draft", channel: server.transactionsChannel },
]);

async function disconnect(): Promise<void> {
  await action.run(DisconnectDiscordDocument, { leagueId });
}
</script>

<template>
  <section aria-label="Connected to Discord" class="panel flex flex-col gap-3">
    <h2 class="heading">Connected to Discord</h2>
    <dl class="flex flex-col gap-3 wrap-anywhere">
      <div>
        <dt class="note">Server ID</dt>
        <dd class="font-semibold">{{ server.serverId }}</dd>
      </div>
      <div v-for="{ purpose, channel } in channels" :key="purpose">
        <dt class="note">{{ purpose }}</dt>
        <dd class="font-semibold">{{ channel ? `#${channel.name}` : "No channel" }}</dd>
        <dd v-if="channel?.isRefused" class="mt-1 rounded-lg border border-bad bg-bad-wash px-3 py-2 text-sm">
          <b class="text-bad">The bot may not write there.</b> In the channel's permissions, give it View Channel, Send
          Messages and Embed Links. It tries again each minute. If the channel is gone, run /setup again.
        </dd>
      </div>
    </dl>
    <ConfirmButton
      label="Disconnect"
      question="The bot stops posting in these channels, and that server's commands no longer reach this league. Running /setup connects it again."
      :action
      :run="disconnect"
      is-dangerous
    />
  </section>
</template>
