<script setup lang="ts">
// Joins a league: with a new team, or in a franchise league by taking a club over.
import { computed, ref } from "vue";
import { JoinLeagueDocument, type LeagueFragment, OpenTeamsDocument } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useAction } from "@/api/action";
import { useLoad } from "@/api/queries";
import TeamNameField from "@/teams/TeamNameField.vue";
import ActionForm from "@/ui/ActionForm.vue";
import LoadState from "@/ui/LoadState.vue";
import ClubChoice from "./ClubChoice.vue";
import { openTeam } from "./open-team";

/** `code` is that of the league's link, which stands for an invitation. */
const { league, code = undefined } = defineProps<{ league: LeagueFragment; code?: string }>();
const viewer = useViewer();
const action = useAction();
const teamName = ref("");
const teamId = ref<string>();
const isFranchise = league.kind === "FRANCHISE";
const load = useLoad(OpenTeamsDocument, () => (isFranchise ? { league: league.slug } : undefined));
const clubs = computed(() => load.data?.league?.franchise?.openTeams ?? []);

async function join(): Promise<void> {
  const input = { leagueId: league.id, code, teamId: teamId.value, teamName: teamName.value.trim() || undefined };
  const result = await action.run(JoinLeagueDocument, { input });
  if (result?.team) await openTeam(result.team.id);
  // Someone else has taken the club since the list was loaded.
  else if (action.problems.some((problem) => problem.code === "NO_OPEN_TEAM")) await load.reload();
}
</script>

<template>
  <LoadState
    v-if="isFranchise"
    :of="load"
    :empty="!clubs.length && 'This league has no club that is free to take over. Ask its commissioner for a place.'"
  >
    <ActionForm :action button="Join the league" @submit="join">
      <ClubChoice v-model="teamId" :clubs />
      <TeamNameField
        v-model="teamName"
        label="New name for it (optional)"
        name="teamName"
        :league="league.slug"
        :own-id="teamId"
        hint="You get the club as it stands, with its players and picks."
      />
    </ActionForm>
  </LoadState>
  <ActionForm v-else :action button="Join the league" @submit="join">
    <TeamNameField
      v-model="teamName"
      label="Team name (optional)"
      name="name"
      :league="league.slug"
      :fallback="viewer.user?.username"
      hint="If you left a team here, or yours was removed, you get that one back."
    >
      <template #unmanaged>If it is yours, ask the commissioner to make you its GM.</template>
    </TeamNameField>
  </ActionForm>
</template>
