<script setup lang="ts">
// Lets a commissioner start a season, or call a competition off.
import { computed, ref } from "vue";
import { CancelCompetitionDocument, type CompetitionFragment, StartSeasonDocument } from "#graphql";
import { useAction } from "@/api/action";
import ActionForm from "@/ui/ActionForm.vue";
import ModalSheet from "@/ui/ModalSheet.vue";
import ReasonButton from "@/ui/ReasonButton.vue";
import { wholeNumber } from "@/ui/typing";
import { termsInput, usualTerms } from "./terms";
import TermsFields from "./TermsFields.vue";

const { competition } = defineProps<{ competition: CompetitionFragment }>();
const starting = useAction();
const cancelling = useAction();
const isStarting = ref(false);
const terms = ref(usualTerms());
const playoffTeams = computed(() => wholeNumber(terms.value.playoffTeams) ?? 0);
const competitionId = competition.id;

async function start(): Promise<void> {
  const input = { competitionId, playoffTeams: playoffTeams.value, terms: termsInput(terms.value, playoffTeams.value) };
  if (await starting.run(StartSeasonDocument, { input })) isStarting.value = false;
}

const cancel = (reason: string) => cancelling.run(CancelCompetitionDocument, { input: { competitionId, reason } });
</script>

<template>
  <div class="flex flex-wrap gap-2">
    <button v-if="competition.status === 'DRAFT'" class="button primary" @click="isStarting = true">
      Start the season
    </button>
    <RouterLink :to="`/desk/${competition.league.slug}`" class="button">Desk</RouterLink>
    <ReasonButton
      v-if="competition.status === 'DRAFT' || competition.status === 'ACTIVE'"
      label="Call it off"
      done="It is called off."
      :action="cancelling"
      :run="cancel"
      is-dangerous
    >
      <p>This cannot be undone. Games that have begun go on, and no prize is paid.</p>
    </ReasonButton>
    <ModalSheet v-if="isStarting" title="Start the season" @close="isStarting = false">
      <ActionForm :action="starting" button="Start the season" @submit="start">
        <p class="note">A game that has a date in the imported schedule keeps it as its deadline.</p>
        <TermsFields v-model="terms" is-season :bracket-teams="playoffTeams" />
      </ActionForm>
    </ModalSheet>
  </div>
</template>
