<script setup lang="ts">
// Shows the cards with which a team that the user picks ended a season.
import { computed, ref } from "vue";
import { type CompetitionFragment, RecordRosterDocument } from "#graphql";
import { useLoad } from "@/api/queries";
import CardLine from "@/cards/CardLine.vue";
import { playerPath } from "@/site/links";
import LoadState from "@/ui/LoadState.vue";
import SelectField from "@/ui/SelectField.vue";
import { rememberForBack } from "@/visit";

const { competition } = defineProps<{ competition: CompetitionFragment }>();
const teamId = rememberForBack("final roster", ref(competition.champion?.id ?? ""));
const load = useLoad(RecordRosterDocument, () =>
  teamId.value ? { id: competition.id, teamId: teamId.value } : undefined,
);
const teams = computed(() => competition.teams.map(({ id, name }) => ({ value: id, label: name })));
const cards = computed(
  () =>
    load.data?.competition?.finalRoster?.cards.toSorted((one, other) => other.template.points - one.template.points) ??
    [],
);
</script>

<template>
  <section aria-label="Final rosters" class="flex flex-col gap-2">
    <h2 class="heading">Final rosters</h2>
    <SelectField v-model="teamId" label="Roster of" :options="teams" class="max-w-sm" />
    <LoadState :of="load" :empty="!cards.length && 'No card of this team is on record.'">
      <ul class="panel grid grid-cols-1 p-1 sm:grid-cols-2 lg:grid-cols-4">
        <li v-for="card in cards" :key="card.id">
          <RouterLink :to="playerPath(card.id, competition.league.slug)" class="row min-h-12 px-2 py-1"
            ><CardLine :card="card.template" :rarity="card.rarity"
          /></RouterLink>
        </li>
      </ul>
    </LoadState>
  </section>
</template>
