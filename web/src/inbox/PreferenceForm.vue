<script setup lang="ts">
// Lets a user choose where each kind of notification is sent.
import { computed, reactive, watch } from "vue";
import { type AccountFragment, type NotificationChannel, SetPreferencesDocument } from "#graphql";
import { useAction } from "@/api/action";
import { useToasts } from "@/shell/toasts";
import ActionForm from "@/ui/ActionForm.vue";
import { NOTIFICATION_GROUPS, notificationGroup, notificationLabel } from "./kinds";

const CHANNELS: Record<NotificationChannel, string> = {
  DIRECT_MESSAGE: "Discord message",
  LEAGUE_WEBHOOK: "League channel",
  EMAIL: "Email",
  PUSH: "Push",
};

const { account, hasPush } = defineProps<{ account: AccountFragment; hasPush: boolean }>();
const action = useAction();
const toasts = useToasts();
const preferences = reactive(
  account.notificationPreferences.map(({ kind, channels }) => ({ kind, channels: [...channels] })),
);

const columns = computed(() =>
  (Object.keys(CHANNELS) as NotificationChannel[])
    .filter((channel) => hasPush || channel !== "PUSH")
    .map((channel) => ({ channel, name: CHANNELS[channel] })),
);

// The first device to turn push on makes the server choose it for most kinds. Unsaved choices must outlive that.
watch(
  () => account.notificationPreferences.filter(({ channels }) => channels.includes("PUSH")).map(({ kind }) => kind),
  (pushed, pushedBefore) => {
    for (const { kind, channels } of preferences) {
      if (pushed.includes(kind) && !pushedBefore.includes(kind) && !channels.includes("PUSH")) channels.push("PUSH");
    }
  },
);

const groups = NOTIFICATION_GROUPS.map((title) => ({
  title,
  rows: preferences.filter(({ kind }) => notificationGroup(kind) === title),
})).filter(({ rows }) => rows.length);

async function save(): Promise<void> {
  if (await action.run(SetPreferencesDocument, { preferences })) toasts.show("Your preferences are saved.");
}
</script>

<template>
  <ActionForm :action button="Save preferences" class="panel max-[22rem]:px-1.5" @submit="save">
    <h2 class="heading">Notifications</h2>
    <p class="note">Everything goes to your inbox. Choose where else it goes.</p>
    <table v-for="{ title, rows } in groups" :key="title" class="stats [&_td]:p-0">
      <thead>
        <tr>
          <th scope="col" class="heading text-xl text-ink">{{ title }}</th>
          <th
            v-for="{ channel, name } in columns"
            :key="channel"
            scope="col"
            class="align-top"
            :class="hasPush ? 'w-13 px-0 lg:w-17' : 'w-17'"
          >
            {{ name
            }}<span v-if="!account.notificationChannels.includes(channel)" class="block font-normal">not set up</span>
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="preference in rows" :key="preference.kind">
          <th scope="row">{{ notificationLabel(preference.kind) }}</th>
          <td v-for="{ channel, name } in columns" :key="channel">
            <label class="grid h-11 min-w-11 cursor-pointer place-items-center">
              <input
                v-model="preference.channels"
                type="checkbox"
                :value="channel"
                :aria-label="`${notificationLabel(preference.kind)} by ${name}`"
                class="size-5 accent-brand-ink"
              />
            </label>
          </td>
        </tr>
      </tbody>
    </table>
  </ActionForm>
</template>
