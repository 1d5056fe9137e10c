<script setup lang="ts">
// Fetches a team from the league's own service.
import { ref } from "vue";
import { SyncTeamDocument } from "#graphql";
import { useAction } from "@/api/action";
import type { NamedTeam } from "@/teams/TeamPicker.vue";
import ActionForm from "@/ui/ActionForm.vue";
import TextField from "@/ui/TextField.vue";

const { leagueId } = defineProps<{ leagueId: string }>();
const emit = defineEmits<{ fetched: [NamedTeam] }>();
const action = useAction();
const upstreamId = ref("");

async function sync(): Promise<void> {
  const input = { leagueId, upstreamId: upstreamId.value.trim() };
  const result = await action.run(SyncTeamDocument, { input });
  if (result?.team) emit("fetched", result.team);
}
</script>

<template>
  <ActionForm :action button="Fetch the team" @submit="sync">
    <TextField
      v-model="upstreamId"
      label="The team's id in the service"
      name="upstreamId"
      hint="The league's commissioner can tell you this."
      required
      autocapitalize="none"
    />
  </ActionForm>
</template>
