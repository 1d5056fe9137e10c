<script setup lang="ts">
// Lets a manager agree to have games simulated, and take that back. Its slot shows while they have not agreed.
import { LoaderCircle } from "@lucide/vue";
import { computed } from "vue";
import {
  type CompetitionFragment,
  SimulateSeasonDocument,
  SimulateStatusDocument,
  SimulateStopDocument,
  type SimulateUntil,
} from "#graphql";
import { useViewer } from "@/account/viewer";
import { useAction } from "@/api/action";
import { poll, useLoad } from "@/api/queries";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import MeterBar from "@/ui/MeterBar.vue";
import ProblemList from "@/ui/ProblemList.vue";

const { competition, hasNextGame } = defineProps<{ competition: CompetitionFragment; hasNextGame: boolean }>();
const viewer = useViewer();
const action = useAction();
const confirming = useAction();
const competitionId = competition.id;
const load = useLoad(SimulateStatusDocument, () => ({ id: competitionId }));
const status = computed(() => load.data?.competition);
const isInBracket = computed(() => competition.bracket.length > 0);
/** A commissioner with no team has nothing to agree to, and can stop whatever they have asked for. */
const isRunning = computed(() => {
  const hasOwnTeam = competition.teams.some(({ id }) => viewer.manages(id));
  return !!status.value?.isSimulating && (status.value.viewerHasAgreedToSimulate || !hasOwnTeam);
});
const isWaiting = computed(() => !isRunning.value && hasNextGame && !!status.value?.viewerHasAgreedToSimulate);

const simulate = (until: SimulateUntil, by = action) =>
  by.run(SimulateSeasonDocument, { input: { competitionId, until } });

// A simulation that ends with nothing left to play changes no result, so nothing announces it.
poll(load, 2, () => !!status.value?.isSimulating);
</script>

<template>
  <slot v-if="!isRunning && !isWaiting" />
  <div v-if="status && (isRunning || isWaiting)" class="flex flex-col gap-2 rounded-lg bg-paper p-3">
    <p role="status" class="flex items-center gap-2 font-semibold">
      <template v-if="isRunning"><LoaderCircle class="size-5 shrink-0 animate-spin" />Simulating…</template>
      <template v-else>You have agreed to simulate. Each game is played once its other team agrees too.</template>
    </p>
    <template v-if="isRunning && !isInBracket">
      <MeterBar label="Games played" :value="status.played.totalCount" :max="status.scheduled.totalCount" />
      <p class="note tabular-nums">{{ status.played.totalCount }} of {{ status.scheduled.totalCount }} games played</p>
    </template>
    <button class="button" :aria-disabled="action.isBusy" @click="action.run(SimulateStopDocument, { competitionId })">
      Stop simulating
    </button>
  </div>
  <fieldset v-if="!isRunning" class="min-w-0">
    <legend class="mb-1 text-sm font-semibold">{{ isWaiting ? "Or simulate" : "Simulate" }}</legend>
    <div class="grid grid-cols-2 gap-2">
      <button v-if="hasNextGame" class="button px-2" :aria-disabled="action.isBusy" @click="simulate('NEXT_GAME')">
        This game
      </button>
      <button class="button px-2" :aria-disabled="action.isBusy" @click="simulate('WEEK')">
        {{ isInBracket || competition.league.kind === "COLLECTING" ? "This round" : "This week" }}
      </button>
      <ConfirmButton
        v-if="!isInBracket && competition.playoffTeams"
        label="To the playoffs"
        question="The computer plays the rest of your schedule. You can stop it, but games that it has played stand."
        :action="confirming"
        :run="() => simulate('PLAYOFFS', confirming)"
        class="px-2"
      />
      <ConfirmButton
        label="To the end"
        question="The computer plays all your games until there is a champion. You can stop it, but games that it has played stand."
        :action="confirming"
        :run="() => simulate('END', confirming)"
        class="px-2"
      />
    </div>
    <p class="note mt-2">A game is simulated once both teams agree, as the computer's always do. It pays no rewards.</p>
  </fieldset>
  <ProblemList :problems="action.problems" />
</template>
