<script setup lang="ts">
// Sets up a season or a tournament.
import { computed, ref, shallowRef } from "vue";
import { useRouter } from "vue-router";
import {
  type CompetitionKind,
  CreateSeasonDocument,
  CreateTournamentDocument,
  type LeagueFragment,
  type Seeding,
} from "#graphql";
import { useAction } from "@/api/action";
import { discardDraft, keepDraft } from "@/drafts";
import type { NamedTeam } from "@/teams/TeamPicker.vue";
import ActionForm from "@/ui/ActionForm.vue";
import { choices } from "@/ui/fields";
import RadioRow from "@/ui/RadioRow.vue";
import TextField from "@/ui/TextField.vue";
import { type NumberFieldValue, wholeNumber } from "@/ui/typing";
import EntrantsField from "./EntrantsField.vue";
import { termsInput, usualTerms } from "./terms";
import TermsFields from "./TermsFields.vue";

const KINDS = choices<CompetitionKind>({ SEASON: "Season", TOURNAMENT: "Tournament" });
const SEEDINGS = choices<Seeding>({ RATING: "By rating", AS_GIVEN: "As listed" });

const { league } = defineProps<{ league: LeagueFragment }>();
const action = useAction();
const router = useRouter();
const terms = ref(usualTerms());
const teams = shallowRef<NamedTeam[]>([]);
const kind = ref<CompetitionKind>("SEASON");
const name = ref("");
const meetings = ref<NumberFieldValue>(2);
const seeding = ref<Seeding>("RATING");
const draft = `new competition ${league.id}`;
keepDraft(draft, { terms, teams, kind, name, meetings, seeding });
const playoffTeams = computed(() => wholeNumber(terms.value.playoffTeams) ?? 0);
const bracketTeams = computed(() => (kind.value === "SEASON" ? playoffTeams.value : teams.value.length));

async function create(): Promise<void> {
  const shared = {
    leagueId: league.id,
    name: name.value,
    teamIds: teams.value.map(({ id }) => id),
    terms: termsInput(terms.value, bracketTeams.value),
  };
  const season = {
    ...shared,
    meetings: wholeNumber(meetings.value),
    playoffTeams: playoffTeams.value,
  };
  const made = await (kind.value === "SEASON"
    ? action.run(CreateSeasonDocument, { input: action.withIdempotencyKey(season) })
    : action.run(CreateTournamentDocument, {
        input: action.withIdempotencyKey({ ...shared, seeding: seeding.value }),
      }));
  if (!made?.competition) return;
  discardDraft(draft);
  await router.push(`/competitions/${made.competition.id}`);
}
</script>

<template>
  <ActionForm :action :button="`Start the ${kind.toLowerCase()}`" @submit="create">
    <div class="grid grid-cols-1 items-start gap-3 md:grid-cols-2">
      <div class="panel flex flex-col gap-3">
        <RadioRow v-model="kind" label="Kind" :options="KINDS" />
        <TextField v-model="name" label="Name" name="name" required maxlength="60" autocomplete="off" />
        <EntrantsField v-model="teams" :league />
        <TextField
          v-if="kind === 'SEASON'"
          v-model="meetings"
          label="Games between each pair"
          name="meetings"
          type="number"
          min="1"
          required
        />
        <RadioRow v-else v-model="seeding" label="Seeds" :options="SEEDINGS" />
        <div v-if="kind === 'SEASON'">
          <p class="note">The standings go by divisions if every team that you pick is in one.</p>
          <RouterLink :to="`/desk/${league.slug}/divisions`" class="link">Arrange the divisions</RouterLink>
        </div>
      </div>
      <div class="panel flex flex-col gap-3">
        <TermsFields v-model="terms" :is-season="kind === 'SEASON'" :bracket-teams />
      </div>
    </div>
  </ActionForm>
</template>
