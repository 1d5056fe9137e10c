<script setup lang="ts">
// Makes a read-only token, or one with which a bot plays for one of the user's teams.
import { computed, ref } from "vue";
import { CreateApiTokenDocument, type CreateApiTokenMutation } from "#graphql";
import { useAction } from "@/api/action";
import ActionForm from "@/ui/ActionForm.vue";
import ChoiceCards from "@/ui/ChoiceCards.vue";
import SelectField from "@/ui/SelectField.vue";
import TextField from "@/ui/TextField.vue";
import { useViewer } from "../viewer";

export type NewToken = NonNullable<CreateApiTokenMutation["result"]["created"]>;

const READ_ONLY = {
  value: false,
  label: "Read-only",
  about: "It reads what you can, but not your email address or Discord account. It changes nothing.",
};
const BOT = {
  value: true,
  label: "Bot",
  about: "It accepts, declines and plays one team's games. It cannot trade, buy or sell.",
};

const emit = defineEmits<{ created: [NewToken] }>();
const viewer = useViewer();
const action = useAction();
const name = ref("");
const isBot = ref(false);
const teamId = ref(viewer.team?.id);
const teams = computed(() =>
  (viewer.user?.teams ?? []).map((team) => ({ value: team.id, label: `${team.name} (${team.league.name})` })),
);

async function create(): Promise<void> {
  const input = { name: name.value, playsForTeamId: isBot.value ? teamId.value : undefined };
  const result = await action.run(CreateApiTokenDocument, { input });
  if (result?.created) emit("created", result.created);
}
</script>

<template>
  <ActionForm :action button="Make the token" class="panel" @submit="create">
    <h2 class="heading">New token</h2>
    <TextField
      v-model="name"
      label="Name"
      name="name"
      hint="Say what it is for, so that you know which to revoke."
      required
      maxlength="60"
      autocomplete="off"
    />
    <ChoiceCards v-if="teamId" v-model="isBot" label="What it can do" :options="[READ_ONLY, BOT]" />
    <p v-else class="note">{{ READ_ONLY.about }} Once you manage a team, you can also make a token for a bot.</p>
    <SelectField
      v-if="isBot"
      v-model="teamId"
      label="Plays for"
      :options="teams"
      hint="Everyone sees this team marked as a bot until you revoke the token. The bot reads only what is public or the team's own."
    />
  </ActionForm>
</template>
