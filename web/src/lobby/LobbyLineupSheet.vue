<script setup lang="ts">
// Changes a team's lineup for one game.
import { computed, shallowRef } from "vue";
import { DeckCardsDocument, type GameFragment, type GameSideFragment, SetLineupDocument } from "#graphql";
import { useAction } from "@/api/action";
import { useLoad } from "@/api/queries";
import { useDeckChoice } from "@/decks/choice";
import { startersOf } from "@/decks/lineup";
import LineupEditor from "@/decks/LineupEditor.vue";
import { hasId } from "@/lists";
import ActionForm from "@/ui/ActionForm.vue";
import LoadState from "@/ui/LoadState.vue";
import ModalSheet from "@/ui/ModalSheet.vue";

const { gameId, teamId, current } = defineProps<{
  gameId: string;
  teamId: string;
  current: NonNullable<GameSideFragment["lobbyLineup"]>;
}>();
const emit = defineEmits<{ changed: [GameFragment | null | undefined]; close: [] }>();
const action = useAction();
const starters = shallowRef(startersOf(current));
const load = useLoad(DeckCardsDocument, () => ({ teamId }));
const choice = useDeckChoice(teamId);
/** The game does not name its deck, so it is found by its starters. */
const cards = computed(() => {
  const starting = [...current.lineup.map(({ card }) => card.id), current.startingPitcher?.id];
  const decks = load.data?.team?.decks ?? [];
  const holders = decks.filter(({ cards }) => starting.every((id) => hasId(cards, id)));
  return (holders.find(({ id }) => id === choice.deckId) ?? holders[0])?.cards ?? [];
});

async function save(): Promise<void> {
  const saved = await action.run(SetLineupDocument, { input: { gameId, ...starters.value } });
  emit("changed", saved?.game);
  if (saved) emit("close");
}
</script>

<template>
  <ModalSheet title="Lineup for this game" @close="emit('close')">
    <LoadState :of="load">
      <ActionForm :action button="Use this lineup" @submit="save"
        ><LineupEditor v-model="starters" :cards :problems="action.problems"
      /></ActionForm>
    </LoadState>
  </ModalSheet>
</template>
