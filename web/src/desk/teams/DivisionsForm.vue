<script setup lang="ts">
// Names a league's divisions, and puts each team in one.
import { computed, ref } from "vue";
import { type LeagueFragment, type PlacedTeamFragment, SetTeamDivisionDocument } from "#graphql";
import { useAction } from "@/api/action";
import { discardDraft, keepDraft } from "@/drafts";
import { countOf } from "@/format";
import { divisionCounts } from "@/league/divisions";
import { useToasts } from "@/shell/toasts";
import TeamBadge from "@/franchise/TeamBadge.vue";
import ProblemList from "@/ui/ProblemList.vue";
import SelectField from "@/ui/SelectField.vue";
import StickyBar from "@/ui/StickyBar.vue";
import TextField from "@/ui/TextField.vue";
import { arrangementOf, divisionOf, splitEvenly } from "./divisions";

const { league, teams } = defineProps<{ league: LeagueFragment; teams: PlacedTeamFragment[] }>();
const toasts = useToasts();
const action = useAction();
const arrangement = ref(arrangementOf(teams));
const draft = `divisions ${league.id}`;
keepDraft(draft, { arrangement });

const count = computed({
  get: () => Math.max(arrangement.value.names.length, 1),
  set: (count) => (arrangement.value = splitEvenly(teams, count, arrangement.value.names)),
});
const movedTeams = computed(() =>
  teams.filter(({ id, division }) => divisionOf(arrangement.value, id) !== (division?.name ?? "")),
);
const sizeOf = (place: number): number => teams.filter(({ id }) => arrangement.value.places[id] === place).length;

/** The server takes one team at a time. After a failure, the teams that are left still count as moved. */
async function save(): Promise<void> {
  const inputs = movedTeams.value.map(({ id }) => ({ teamId: id, division: divisionOf(arrangement.value, id) }));
  for (const input of inputs) {
    if (!(await action.run(SetTeamDivisionDocument, { input }))) return;
  }
  discardDraft(draft);
  toasts.show("The divisions are saved.");
}
</script>

<template>
  <form class="flex flex-col gap-3 **:scroll-mb-24" @submit.prevent="save">
    <div class="grid grid-cols-1 items-start gap-4 md:grid-cols-[1fr_2fr] md:gap-8">
      <div class="panel flex flex-col gap-3">
        <SelectField
          v-model="count"
          label="Number of divisions"
          :options="divisionCounts(teams.length)"
          hint="Changing this splits the teams evenly. A season that has begun keeps its divisions."
        />
        <div class="grid grid-cols-2 gap-3 empty:hidden">
          <TextField
            v-for="(_, place) in arrangement.names"
            :key="place"
            v-model="arrangement.names[place]"
            :label="`Division ${place + 1}`"
            :hint="countOf(sizeOf(place), 'team')"
            required
            maxlength="60"
            autocomplete="off"
          />
        </div>
      </div>
      <ul v-if="arrangement.names.length" class="rows">
        <li v-for="team in teams" :key="team.id" class="row">
          <TeamBadge :team class="max-sm:hidden" />
          <b class="min-w-0 flex-1 leading-tight wrap-anywhere">{{ team.name }}</b>
          <select
            v-model="arrangement.places[team.id]"
            :aria-label="`Division of ${team.name}`"
            class="input w-32 sm:w-48"
            required
          >
            <option v-for="(name, place) in arrangement.names" :key="place" :value="place">{{ name }}</option>
          </select>
        </li>
      </ul>
    </div>
    <StickyBar v-if="movedTeams.length">
      <ProblemList :problems="action.problems" />
      <button class="button primary" :aria-disabled="action.isBusy">Save the divisions</button>
    </StickyBar>
  </form>
</template>
