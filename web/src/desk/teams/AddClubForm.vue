<script setup lang="ts">
// Adds a computer club to a franchise league whose draft has yet to start.
import { ref } from "vue";
import { AddClubDocument, type LeagueFragment } from "#graphql";
import { useAction } from "@/api/action";
import { useFranchiseYear } from "@/franchise/league";
import { useToasts } from "@/shell/toasts";
import TeamNameField from "@/teams/TeamNameField.vue";
import ActionForm from "@/ui/ActionForm.vue";
import LoadState from "@/ui/LoadState.vue";

const { league } = defineProps<{ league: LeagueFragment }>();
const toasts = useToasts();
const action = useAction();
const name = ref("");
const year = useFranchiseYear(league.slug);

async function add(): Promise<void> {
  const input = action.withIdempotencyKey({ leagueId: league.id, name: name.value.trim() });
  if (!(await action.run(AddClubDocument, { input }))) return;
  toasts.show(`${input.name} is in the league.`);
  name.value = "";
}
</script>

<template>
  <section aria-label="Add a club" class="panel flex flex-col gap-3">
    <h2 class="heading">Add a club</h2>
    <LoadState :of="year.load">
      <ActionForm v-if="year.draft?.status === 'PENDING'" :action button="Add the club" @submit="add">
        <TeamNameField
          v-model="name"
          label="The club's name"
          name="name"
          :league="league.slug"
          hint="The computer runs it until someone takes it over. If the league has divisions, put it in one afterwards."
          required
        />
      </ActionForm>
      <p v-else class="note">A club can be added only while a draft waits to start, as it does in each new year.</p>
    </LoadState>
  </section>
</template>
