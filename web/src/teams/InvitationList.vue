<script setup lang="ts">
// Lets the viewer answer invitations to be a team's second manager.
import { computed } from "vue";
import { AnswerInvitationDocument } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useAction } from "@/api/action";
import ProblemList from "@/ui/ProblemList.vue";

/** With `only`, which is a team's id, it lists no other team. */
const { only = undefined } = defineProps<{ only?: string }>();
const viewer = useViewer();
const action = useAction();
const teams = computed(() => viewer.user?.invitations.filter(({ id }) => !only || id === only));

async function answer(teamId: string, isAccepted: boolean): Promise<void> {
  await action.run(AnswerInvitationDocument, { input: { teamId, isAccepted } });
}
</script>

<template>
  <div v-for="team in teams" :key="team.id" class="panel flex flex-col gap-3 border-2 border-accent">
    <p>
      <b>{{ team.name }}</b> has invited you to be its second manager.
    </p>
    <div class="flex gap-2 *:flex-1">
      <button class="button primary" @click="answer(team.id, true)">Join</button>
      <button class="button" @click="answer(team.id, false)">Decline</button>
    </div>
  </div>
  <ProblemList :problems="action.problems" />
</template>
