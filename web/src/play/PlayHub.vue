<script setup lang="ts">
// Shows a manager the ways to start a game, and the games that they have.
import { Mountain, Swords } from "@lucide/vue";
import { ref } from "vue";
import { MyGamesDocument, type MyGamesQueryVariables, OpenGamesDocument, type SummaryFragment } from "#graphql";
import { useTeam } from "@/account/viewer";
import { type Pages, poll, usePages } from "@/api/queries";
import { useDeckChoice } from "@/decks/choice";
import DeckField from "@/decks/DeckField.vue";
import ThisWeek from "@/feats/ThisWeek.vue";
import { useLeague } from "@/league/store";
import TutorialNote from "@/tutorial/TutorialNote.vue";
import ChallengeSheet from "./ChallengeSheet.vue";
import ComputerGame from "./ComputerGame.vue";
import GameList from "./GameList.vue";
import MatchQueue from "./MatchQueue.vue";

const team = useTeam();
const league = useLeague();
const choice = useDeckChoice(team.id);
const isChallenging = ref(false);

const useMyGames = (variables: MyGamesQueryVariables) =>
  usePages(
    MyGamesDocument,
    () => variables,
    (data) => data.viewer?.games,
  );
const waiting = useMyGames({ waitingOnMe: true });
const active = useMyGames({ status: "ACTIVE" });
const pending = useMyGames({ status: "PENDING" });
const open = usePages(
  OpenGamesDocument,
  () => ({ league: league.slug }),
  (data) => data.league?.openGames,
);

/** Each game is listed once, in the first list that has it. */
function without(list: Pages<SummaryFragment>, ...earlier: Pages<SummaryFragment>[]): Pages<SummaryFragment> {
  const listed = new Set(earlier.flatMap(({ items }) => items.map(({ id }) => id)));
  return { ...list, items: list.items.filter(({ id }) => !listed.has(id)) };
}

for (const list of [waiting, active, pending, open]) poll(list, 15);
</script>

<template>
  <div class="flex items-center justify-between gap-3">
    <h1 class="title min-w-0">{{ team.name }}</h1>
    <RouterLink to="/history" class="link shrink-0">History</RouterLink>
  </div>
  <TutorialNote :triggers="['AT_HOME']" />
  <div class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:grid-rows-[auto_1fr] md:gap-x-8 md:gap-y-0">
    <GameList :of="waiting" title="Waiting on you" class="md:col-start-2 md:mb-4" />
    <div class="flex flex-col gap-3 md:col-start-1 md:row-span-2 md:row-start-1">
      <DeckField :choice />
      <template v-if="choice.deckId">
        <ComputerGame :deck-id="choice.deckId" />
        <MatchQueue :deck-id="choice.deckId" />
        <button class="button" @click="isChallenging = true">
          <Swords class="size-5" />Challenge a team or post a game
        </button>
      </template>
      <RouterLink v-if="league.gauntletRules" to="/gauntlet" class="button"
        ><Mountain class="size-5" />Run the gauntlet</RouterLink
      >
      <ThisWeek v-if="league.handPay.length"><RouterLink to="/feats" class="link">Feats</RouterLink></ThisWeek>
      <RouterLink to="/orders" class="link self-start">Standing orders: which decisions you are asked</RouterLink>
    </div>
    <div class="flex flex-col gap-4 md:col-start-2">
      <GameList :of="without(active, waiting)" title="In play" />
      <GameList :of="without(pending, waiting)" title="Not started" />
      <GameList
        :of="without(open, waiting, pending)"
        title="Open games"
        empty="No other team has posted an open game."
      />
    </div>
  </div>
  <ChallengeSheet v-if="isChallenging" @close="isChallenging = false" />
</template>
