<script setup lang="ts">
// Mutes a user in a league's chats, for a time or until it is lifted. Its slot may ask whom.
import { ref } from "vue";
import { SetMuteDocument } from "#graphql";
import { useAction } from "@/api/action";
import { useToasts } from "@/shell/toasts";
import ActionForm from "@/ui/ActionForm.vue";
import type { Choice } from "@/ui/fields";
import SelectField from "@/ui/SelectField.vue";

const LENGTHS: Choice<number | null>[] = [
  { value: 1, label: "An hour" },
  { value: 24, label: "A day" },
  { value: 7 * 24, label: "A week" },
  { value: null, label: "Until it is lifted" },
];

const { leagueId, username } = defineProps<{ leagueId: string; username: string }>();
const emit = defineEmits<{ muted: [] }>();
const toasts = useToasts();
const action = useAction();
const hours = ref<number | null>(24);

async function mute(): Promise<void> {
  const input = { leagueId, username, isMuted: true, hours: hours.value };
  if (!(await action.run(SetMuteDocument, { input }))) return;
  toasts.show(`${input.username} is muted.`);
  emit("muted");
}
</script>

<template>
  <ActionForm :action :button="$slots.default ? 'Mute' : `Mute ${username}`" is-dangerous @submit="mute">
    <slot />
    <SelectField
      v-model="hours"
      label="Mute for"
      :options="LENGTHS"
      hint="A muted user cannot chat at any game of this league, as a spectator or as a manager."
    />
  </ActionForm>
</template>
