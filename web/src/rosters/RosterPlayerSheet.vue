<script setup lang="ts">
// Shows a player of a roster, and lets his GM drop him, or his GM or a commissioner rule him out.
import { computed, ref } from "vue";
import { RosterDropDocument, type RosterFragment, type RosterPlayerFragment, RosterRuleOutDocument } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useAction } from "@/api/action";
import { countOf } from "@/format";
import PlayerSheet from "@/franchise/PlayerSheet.vue";
import { useToasts } from "@/shell/toasts";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import TextField from "@/ui/TextField.vue";
import { type NumberFieldValue, wholeNumber } from "@/ui/typing";

const { player, team } = defineProps<{ player: RosterPlayerFragment; team: RosterFragment }>();
const emit = defineEmits<{ close: [] }>();
const viewer = useViewer();
const toasts = useToasts();
const action = useAction();
const { name } = player.card.template;
const cardId = player.card.id;
const games = ref<NumberFieldValue>(player.gamesOut ?? "");

const isCommissioner = computed(() => viewer.isCommissionerOf(team.league.id));
const isDrafted = computed(() => team.league.franchise?.phase !== "DRAFT");

async function drop(): Promise<void> {
  if (!(await action.run(RosterDropDocument, { input: { teamId: team.id, cardId } }))) return;
  toasts.show(`${name} is on waivers.`);
  emit("close");
}

async function ruleOut(): Promise<void> {
  const gamesOut = wholeNumber(games.value) ?? 0;
  if (!(await action.run(RosterRuleOutDocument, { input: { cardId, games: gamesOut } }))) return;
  toasts.show(gamesOut ? `${name} is out for ${countOf(gamesOut, "game")}.` : `${name} is fit.`);
  emit("close");
}
</script>

<template>
  <PlayerSheet
    :card="player.card.template"
    :others="player.otherCards.map(({ template }) => template)"
    @close="emit('close')"
  >
    <div class="flex gap-2 *:flex-1 empty:hidden">
      <ConfirmButton
        v-if="isDrafted && (viewer.manages(team.id) || isCommissioner)"
        :label="player.status === 'INJURED' ? 'Change games out' : 'Rule out'"
        :question="`${name} goes on the injured list, and comes back by himself. Only a commissioner can bring him back sooner.`"
        :action
        :run="ruleOut"
      >
        <TextField
          v-model="games"
          label="Games that he misses"
          name="games"
          :hint="player.status === 'INJURED' && isCommissioner ? 'Give 0 to bring him back now.' : undefined"
          type="number"
          inputmode="numeric"
          min="0"
          max="300"
          required
        />
      </ConfirmButton>
      <ConfirmButton
        v-if="isDrafted && viewer.manages(team.id)"
        label="Drop"
        :question="`${name} leaves your team and goes on waivers, where any team may claim him.`"
        :action
        :run="drop"
        is-dangerous
      />
    </div>
  </PlayerSheet>
</template>
