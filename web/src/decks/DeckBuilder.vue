<script setup lang="ts">
// Edits a new or saved deck: its name, cards and lineup.
import { Minus, Plus, WandSparkles } from "@lucide/vue";
import { useEventListener } from "@vueuse/core";
import { computed, ref } from "vue";
import { onBeforeRouteLeave, useRouter } from "vue-router";
import { BestDeckDocument, BestLineupDocument, type DeckFragment, DeleteDeckDocument } from "#graphql";
import { useTeam } from "@/account/viewer";
import { useAction } from "@/api/action";
import { fetchQuery } from "@/api/client";
import { errorMessage } from "@/api/errors";
import CardLine from "@/cards/CardLine.vue";
import CardPicker from "@/cards/CardPicker.vue";
import { useToasts } from "@/shell/toasts";
import HelpLink from "@/tutorial/HelpLink.vue";
import TutorialNote from "@/tutorial/TutorialNote.vue";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import EmptyState from "@/ui/EmptyState.vue";
import TextField from "@/ui/TextField.vue";
import ConflictSheet from "./ConflictSheet.vue";
import DeckVerdict from "./DeckVerdict.vue";
import { useDeckDraft } from "./draft";
import LineupEditor from "./LineupEditor.vue";
import PointsMeter from "./PointsMeter.vue";
import { LONGEST_NAME, useDeckSaving } from "./saving";

const { saved = undefined } = defineProps<{ saved?: DeckFragment }>();
const router = useRouter();
const toasts = useToasts();
const deleting = useAction();
const teamId = saved?.team.id ?? useTeam().id;
const draft = useDeckDraft(teamId, saved);
const saving = useDeckSaving(draft, teamId, saved);
const isPicking = ref(false);
const isSuggesting = ref(false);
const groups = computed(() => ({
  Hitters: draft.cards.filter(({ template }) => template.hitter),
  Pitchers: draft.cards.filter(({ template }) => template.pitcher),
}));

async function suggest(what: "deck" | "lineup"): Promise<void> {
  if (isSuggesting.value) return;
  isSuggesting.value = true;
  const { data, error } = await (what === "lineup" && saved
    ? fetchQuery(BestLineupDocument, { deckId: saved.id })
    : fetchQuery(BestDeckDocument, { teamId }));
  isSuggesting.value = false;
  if (data) draft.take(data.suggestion);
  else if (error) toasts.show(errorMessage(error));
}

async function remove(): Promise<void> {
  if (!saved) return;
  if (!(await deleting.run(DeleteDeckDocument, { deckId: saved.id }))) return;
  draft.savedAs = draft.signature;
  await router.replace("/decks");
}

onBeforeRouteLeave(() => !draft.isChanged || confirm("Leave without saving this deck?"));
useEventListener("beforeunload", (event) => {
  if (draft.isChanged) event.preventDefault();
});
</script>

<template>
  <div class="panel sticky top-15 z-10 flex items-center gap-4 py-2 shadow-sm">
    <PointsMeter :rules="draft.deckRules" :points="draft.points" :cards="draft.cards.length" class="flex-1" />
    <HelpLink topic="points" class="-mx-3 justify-center"><span class="sr-only">Points</span></HelpLink>
    <button class="button primary" :aria-disabled="saving.isBusy" @click="saving.save">Save</button>
  </div>
  <TutorialNote :triggers="['EDITING_A_DECK']" />
  <DeckVerdict :draft :refusals="saving.refusals" />
  <button v-if="draft.canFillGaps" class="button sm:self-start" @click="draft.fillGaps">
    Fill the lineup from the bench
  </button>
  <div class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:gap-8">
    <section aria-label="Cards" class="flex flex-col gap-3">
      <TextField v-model="draft.name" label="Name" :maxlength="LONGEST_NAME" />
      <div class="flex gap-2 *:flex-1 *:px-2 *:whitespace-nowrap">
        <button class="button" @click="isPicking = true"><Plus class="size-5" />Add cards</button>
        <button class="button" :aria-disabled="isSuggesting" @click="suggest('deck')">
          <WandSparkles class="size-5" />Build for me
        </button>
      </div>
      <template v-for="(cards, title) in groups" :key="title">
        <h2 class="heading">{{ title }} ({{ cards.filter(draft.isCounted).length }})</h2>
        <ul v-if="cards.length" class="rows">
          <li
            v-for="card in cards"
            :key="card.id"
            class="row py-1 pr-1"
            :class="{ 'bg-bad-wash': draft.faults.some(({ cardId }) => cardId === card.id) }"
          >
            <CardLine :card="card.template" :rarity="card.rarity" />
            <span v-if="!draft.isCounted(card)" class="tag bg-surface">Not counted</span>
            <button class="button plain" :aria-label="`Remove ${card.template.name}`" @click="draft.toggle(card)">
              <Minus />
            </button>
          </li>
        </ul>
        <EmptyState v-else text="None yet." />
      </template>
    </section>
    <section class="flex flex-col gap-3">
      <h2 class="heading">Lineup</h2>
      <LineupEditor v-model="draft.starters" :cards="draft.cards" :problems="draft.faults" />
      <template v-if="saved">
        <button class="button" :disabled="draft.isChanged" :aria-disabled="isSuggesting" @click="suggest('lineup')">
          <WandSparkles class="size-5 shrink-0" />Suggest the best lineup
        </button>
        <p v-if="draft.isChanged" class="note -mt-2 text-center">Save your changes to get a suggestion.</p>
        <ConfirmButton
          label="Delete the deck"
          :question="`“${draft.name}” will be deleted. Its cards stay in your collection.`"
          :action="deleting"
          :run="remove"
          is-dangerous
        />
      </template>
    </section>
  </div>
  <CardPicker
    v-if="isPicking"
    title="Add cards"
    :team-id
    :picked="draft.cards"
    :why-unavailable="(card) => (draft.hasOtherCopy(card) ? 'Already in the deck' : undefined)"
    @toggle="draft.toggle"
    @close="isPicking = false"
  >
    <PointsMeter :rules="draft.deckRules" :points="draft.points" :cards="draft.cards.length" />
  </CardPicker>
  <ConflictSheet
    v-if="saving.conflict"
    :draft
    :newer="saving.conflict.newer"
    @save-as-new="saving.saveAsNew"
    @replace="saving.replace"
    @discard="saving.discardFor"
    @close="saving.conflict = undefined"
  />
</template>
