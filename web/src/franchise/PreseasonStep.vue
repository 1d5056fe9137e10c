<script setup lang="ts">
// Leads a GM to their lineups, and lets a commissioner open the season.
import { type LeagueFragment, OpenFranchiseSeasonDocument } from "#graphql";
import { useAction } from "@/api/action";
import ProblemList from "@/ui/ProblemList.vue";
import AutopilotNotice from "./AutopilotNotice.vue";
import NextStep from "./NextStep.vue";

const { league } = defineProps<{
  league: LeagueFragment;
  teamId: string;
  isCommissioner: boolean;
  isAutopilot: boolean;
}>();
const action = useAction();

async function open(): Promise<void> {
  await action.run(OpenFranchiseSeasonDocument, { input: action.withIdempotencyKey({ leagueId: league.id }) });
}
</script>

<template>
  <NextStep title="The rosters are set">
    <p>
      Your team has a lineup and a rotation, which you can change at any time.
      {{ isCommissioner ? "Open the season when everyone is ready." : "The commissioner opens the season." }}
    </p>
    <button v-if="isCommissioner" class="button primary" :aria-disabled="action.isBusy" @click="open">
      Open the season
    </button>
    <ProblemList :problems="action.problems" />
    <RouterLink :to="`/rosters/${teamId}`" class="button" :class="{ primary: !isCommissioner }"
      >Look over your roster</RouterLink
    >
    <AutopilotNotice v-if="isAutopilot" :team-id />
  </NextStep>
</template>
