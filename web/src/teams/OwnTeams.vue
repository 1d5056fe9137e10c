<script setup lang="ts">
import { computed, ref } from "vue";
import { CreateTeamDocument } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useAction } from "@/api/action";
import { count } from "@/format";
import { useSite } from "@/league/store";
import ActionForm from "@/ui/ActionForm.vue";
import ModalSheet from "@/ui/ModalSheet.vue";
import SelectField from "@/ui/SelectField.vue";
import TextField from "@/ui/TextField.vue";
import InvitationList from "./InvitationList.vue";

const [viewer, site, action] = [useViewer(), useSite(), useAction()];
const [league, name] = [ref<string>(), ref("")];
const leagues = computed(() => site.leagues.map(({ slug, name }) => ({ value: slug, label: name })));

function begin(): void {
  const isNew = (id: string) => !viewer.user?.teams.some((team) => team.league.id === id);
  league.value = (site.leagues.find(({ id }) => isNew(id)) ?? site.league)?.slug;
}

async function create(league: string): Promise<void> {
  const made = await action.run(CreateTeamDocument, { input: action.once({ league, name: name.value }) });
  if (!made?.team) return;
  await viewer.load.reload();
  viewer.pickedTeamId = made.team.id;
}
</script>

<template>
  <section class="flex flex-col gap-2">
    <h2 class="heading">Your teams</h2>
    <InvitationList />
    <ul v-if="viewer.team" class="rows">
      <li v-for="team in viewer.user?.teams" :key="team.id" class="row">
        <RouterLink :to="`/teams/${team.id}`" class="min-w-0 flex-1 *:block *:truncate">
          <b class="text-brand underline underline-offset-2">{{ team.name }}</b>
          <span class="note"
            >{{ team.league.name }} · rated {{ team.rating }} · {{ count(team.coins ?? 0, "coin") }}</span
          >
        </RouterLink>
        <span v-if="team.id === viewer.team.id" class="tag bg-accent">Managing</span>
        <button v-else class="button" @click="viewer.pickedTeamId = team.id">
          Switch<span class="sr-only"> to {{ team.name }}</span>
        </button>
      </li>
    </ul>
    <button class="button" @click="begin">{{ viewer.team ? "Start a team in another league" : "Start a team" }}</button>
    <ModalSheet v-if="league" title="New team" @close="league = undefined">
      <ActionForm :action button="Start the team" @submit="create(league)">
        <SelectField v-model="league" label="League" :options="leagues" />
        <TextField v-model="name" label="Team name" name="name" required maxlength="60" />
      </ActionForm>
    </ModalSheet>
  </section>
</template>
