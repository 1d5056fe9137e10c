<script setup lang="ts">
// Gives the terms of a gauntlet, and enters one.
import {
  type GauntletFragment,
  type GauntletPayFragment,
  type GauntletTermsFragment,
  StartGauntletDocument,
} from "#graphql";
import { useTeam } from "@/account/viewer";
import { useAction } from "@/api/action";
import { countOf } from "@/format";
import PayingTeam from "@/teams/PayingTeam.vue";
import ConfirmButton from "@/ui/ConfirmButton.vue";

const { terms } = defineProps<{ terms: GauntletTermsFragment & GauntletPayFragment }>();
const emit = defineEmits<{ changed: [GauntletFragment | null | undefined] }>();
const team = useTeam();
const action = useAction();

async function start(): Promise<void> {
  const input = { teamId: team.id, confirmedFee: terms.entryFee };
  const started = await action.run(StartGauntletDocument, { input });
  emit("changed", started?.gauntlet);
}
</script>

<template>
  <section aria-label="Entry" class="panel flex flex-col gap-3">
    <p>
      Draft {{ terms.picks }} cards, and play them against ever stronger computer clubs until you have won
      {{ countOf(terms.wins, "game") }} or lost {{ terms.losses }}. You do not keep the cards.
    </p>
    <p>
      A win pays <b>{{ countOf(terms.usualWinCoins + terms.winCoins, "coin") }}</b>, and a loss
      {{ terms.usualLossCoins }}. After {{ countOf(terms.paidGamesADay, "game") }} against the computer in one day, here
      or anywhere else, a win pays {{ terms.winCoins }} and a loss nothing. Your run can wait for the next day.
    </p>
    <PayingTeam v-if="terms.entryFee" :team-id="team.id" />
    <ConfirmButton
      :label="terms.entryFee ? `Enter for ${countOf(terms.entryFee, 'coin')}` : 'Enter for free'"
      :question="`${team.name} pays ${countOf(terms.entryFee, 'coin')} to enter, and the draft begins.`"
      :action
      :run="start"
      class="primary"
    />
  </section>
</template>
