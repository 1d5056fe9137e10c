<script setup lang="ts">
// Lets a commissioner open this year's season, as the league's rules lay it out.
import { OpenFranchiseSeasonDocument } from "#graphql";
import { useAction } from "@/api/action";
import ProblemList from "@/ui/ProblemList.vue";

const { leagueId } = defineProps<{ leagueId: string }>();
const action = useAction();

async function open(): Promise<void> {
  await action.run(OpenFranchiseSeasonDocument, { input: action.withIdempotencyKey({ leagueId }) });
}
</script>

<template>
  <button class="button primary" :aria-disabled="action.isBusy" @click="open">Open the season</button>
  <ProblemList :problems="action.problems" />
</template>
