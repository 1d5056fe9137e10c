<script setup lang="ts">
// Has the buttons that rename, merge and remove a team.
import { computed, ref, shallowRef } from "vue";
import { useRouter } from "vue-router";
import {
  type LeagueFragment,
  MergeTeamDocument,
  RemoveTeamDocument,
  RenameTeamDocument,
  type TeamQuery,
} from "#graphql";
import { useAction } from "@/api/action";
import TeamNameField from "@/teams/TeamNameField.vue";
import type { NamedTeam } from "@/teams/TeamPicker.vue";
import ReasonButton from "@/ui/ReasonButton.vue";
import TeamField from "./TeamField.vue";

const { team } = defineProps<{ team: NonNullable<TeamQuery["team"]>; league: LeagueFragment }>();
const router = useRouter();
const action = useAction();
const teamId = team.id;
const name = ref(team.name);
const mergeTarget = shallowRef<NamedTeam>();
const mergeTargetName = computed(() => mergeTarget.value?.name ?? "The team that stays");

const rename = (reason: string) => action.run(RenameTeamDocument, { input: { teamId, name: name.value, reason } });
const remove = (reason: string) => action.run(RemoveTeamDocument, { input: { teamId, reason } });

async function merge(reason: string): Promise<void> {
  if (!mergeTarget.value) {
    action.problems = [{ message: "Pick the team that stays." }];
    return;
  }
  await action.run(MergeTeamDocument, { input: { teamId, intoTeamId: mergeTarget.value.id, reason } });
}

function showMergeTarget(): void {
  router.push(`/teams/${mergeTarget.value?.id}`);
}
</script>

<template>
  <ReasonButton label="Rename" done="The team is renamed." :action :run="rename">
    <TeamNameField v-model="name" label="New name" name="name" :league="league.slug" :own-id="teamId" required />
  </ReasonButton>
  <p v-if="team.hasPlayed" class="note col-span-2">
    <template v-if="league.kind === 'FRANCHISE'">This team has played, so it cannot be removed.</template>
    <template v-else
      >This team has played, so it cannot be removed or merged into another. Another team can be merged into
      it.</template
    >
  </p>
  <template v-else>
    <ReasonButton
      v-if="league.kind === 'COLLECTING'"
      label="Merge into another"
      done="The teams are merged."
      :action
      :run="merge"
      @done="showMergeTarget"
    >
      <TeamField v-model="mergeTarget" label="The team that stays" :league />
      <p class="note">
        {{ mergeTargetName }} keeps its name and all that it has. It gets the cards, coins, decks, packs, GMs, schedule
        and results of {{ team.distinctName }}, which leaves the league. This cannot be undone.
      </p>
    </ReasonButton>
    <ReasonButton label="Remove from league" done="The team is removed." :action :run="remove" is-dangerous>
      <p v-if="league.kind === 'FRANCHISE'" class="note">
        {{ team.distinctName }} leaves the league, and any schedule that is not over. Its players become free agents.
      </p>
      <p v-else class="note">
        {{ team.distinctName }} leaves the league, and any schedule that is not over. Its results there go too, for its
        opponents as well. Cards and coins from your sheets are taken back. To keep all that, merge it instead.
      </p>
      <p v-if="team.founder" class="note">If its founder joins again, they get this team back.</p>
    </ReasonButton>
  </template>
</template>
