<script setup lang="ts">
// Lets the viewer keep or refuse the teams that they were given without being asked.
import { computed } from "vue";
import { AnswerAppointmentDocument } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useAction } from "@/api/action";
import ProblemList from "@/ui/ProblemList.vue";

/** With `only`, which is a team's id, it lists no other team. */
const { only = undefined } = defineProps<{ only?: string }>();
const viewer = useViewer();
const action = useAction();
const teams = computed(() => viewer.user?.appointments.filter(({ id }) => !only || id === only));

async function answer(teamId: string, isAccepted: boolean): Promise<void> {
  await action.run(AnswerAppointmentDocument, { input: { teamId, isAccepted } });
}
</script>

<template>
  <div v-for="team in teams" :key="team.id" class="panel flex flex-col gap-3 border-2 border-accent">
    <p>
      You have been made a GM (manager) of <b>{{ team.name }}</b> in {{ team.league.name }}.
    </p>
    <div class="flex gap-2 *:flex-1">
      <button class="button primary" @click="answer(team.id, true)">Keep the team</button>
      <button class="button" @click="answer(team.id, false)">Refuse</button>
    </div>
  </div>
  <ProblemList :problems="action.problems" />
</template>
