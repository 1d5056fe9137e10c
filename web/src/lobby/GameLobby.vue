<script setup lang="ts">
// Shows a game that has not started, and lets its managers accept it and get ready.
import { computed, defineAsyncComponent, ref } from "vue";
import { useRoute } from "vue-router";
import {
  CancelGameDocument,
  DeclineDocument,
  type GameFragment,
  ReadyDocument,
  SetGameOrdersDocument,
  type StandingOrders,
} from "#graphql";
import { useViewer } from "@/account/viewer";
import { useAction } from "@/api/action";
import CommissionerButton from "@/desk/games/CommissionerButton.vue";
import { formatCountdown, timeSpan } from "@/format";
import { useCountdown } from "@/game/countdown";
import type { GameAddress } from "@/game/feed";
import { SIDES, sideKey } from "@/game/record";
import { usePageSubject } from "@/league/subject";
import { MODES } from "@/play/names";
import OrdersField from "@/play/OrdersField.vue";
import { randomText } from "@/random";
import { signInAndReturn } from "@/router";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import EmptyState from "@/ui/EmptyState.vue";
import ModalSheet from "@/ui/ModalSheet.vue";
import ProblemList from "@/ui/ProblemList.vue";
import ShareLink from "@/ui/ShareLink.vue";
import AcceptForm from "./AcceptForm.vue";
import LobbyDeckWarning from "./LobbyDeckWarning.vue";
import FixtureNote from "./FixtureNote.vue";
import LobbyChat from "./LobbyChat.vue";
import LobbyLineupSheet from "./LobbyLineupSheet.vue";
import LobbySide from "./LobbySide.vue";

const GamePots = defineAsyncComponent(() => import("@/pots/GamePots.vue"));

const { game, skewMs } = defineProps<{ game: GameFragment; address: GameAddress; skewMs: number }>();
const emit = defineEmits<{ changed: [GameFragment | null | undefined] }>();
const viewer = useViewer();
const route = useRoute();
const action = useAction();
const leaving = useAction();
const secondsTo = useCountdown(() => skewMs);
const isEditing = ref(false);
const isChangingDeck = ref(false);
const gameId = game.id;

const own = computed(() => game.viewerSide && game[sideKey(game.viewerSide)]);
/** This is the viewer's team that could take the visitors' seat. */
const guest = computed(() => {
  if (own.value) return own.value.hasAccepted ? undefined : own.value.team;
  return game.isOpen ? viewer.teamIn(game.league.id) : undefined;
});
const terms = computed(() => {
  const parts = [MODES[game.mode]];
  if (game.isRanked) parts.push("ranked");
  else if (!game.fixture) parts.push("friendly");
  parts.push(game.visibility.toLowerCase());
  if (game.clock) parts.push(`${timeSpan(game.clock.decisionSeconds)} for each decision`);
  return parts.join(" · ");
});

const whyNotPlayed = computed(() => {
  const { winner, isForfeit } = game.fixture ?? {};
  if (!winner) return "This game was called off.";
  const { name } = game[sideKey(winner)];
  return isForfeit ? `${name} won by forfeit.` : `This game was not played here. The schedule has a win for ${name}.`;
});
usePageSubject(() => ({ leagueId: game.league.id, teamId: own.value?.team?.id }));

async function ready(): Promise<void> {
  // A nonce that is drawn after the commitment keeps the server from having picked its dice.
  const result = await action.run(ReadyDocument, { input: { gameId, nonce: randomText() } });
  emit("changed", result?.game);
}

function changeDeck(changed: GameFragment | null | undefined): void {
  emit("changed", changed);
  isChangingDeck.value = !changed;
}

async function order(standingOrders: StandingOrders): Promise<void> {
  const result = await action.run(SetGameOrdersDocument, { input: { gameId, standingOrders } });
  emit("changed", result?.game);
}

async function leave(): Promise<void> {
  const result = await leaving.run(game.viewerSide === "HOME" ? CancelGameDocument : DeclineDocument, { gameId });
  emit("changed", result?.game);
}
</script>

<template>
  <div>
    <h1 class="title">
      {{ game.isOpen ? "Anyone" : game.away.name }} <span class="text-muted">at</span> {{ game.home.name }}
    </h1>
    <p class="note mt-1">{{ terms }}</p>
  </div>
  <EmptyState v-if="game.status !== 'PENDING'" :text="whyNotPlayed"
    ><RouterLink v-if="game.fixture" :to="`/competitions/${game.fixture.competition.id}`" class="button"
      >See the schedule</RouterLink
    ><RouterLink v-else to="/" class="button">Back to your games</RouterLink></EmptyState
  >
  <div v-else class="grid grid-cols-1 items-start gap-4 md:grid-cols-[2fr_3fr] md:grid-rows-[auto_1fr]">
    <div class="panel flex flex-col gap-3">
      <FixtureNote v-if="game.fixture" :fixture="game.fixture" :resting="game.restingCards" />
      <LobbyDeckWarning v-if="game.deckWarning && own?.team" :warning="game.deckWarning" :team-id="own.team.id" />
      <AcceptForm
        v-if="guest"
        :button="game.fixture ? 'Play with this deck' : undefined"
        :address
        :team-id="guest.id"
        @accepted="emit('changed', $event)"
      />
      <template v-else-if="own && !own.isReady">
        <button class="button primary" :aria-disabled="action.isBusy" @click="ready">Ready</button>
        <button v-if="!game.deckWarning" class="button" @click="isEditing = true">Change the lineup</button>
        <button v-if="game.fixture && game.league.kind === 'COLLECTING'" class="button" @click="isChangingDeck = true">
          Use another deck
        </button>
      </template>
      <template v-else-if="own && game.fixture && game.mode === 'LIVE'">
        <p role="status" class="font-semibold">
          You are ready. If both teams are ready within ten minutes of each other, the game is played live. Otherwise it
          is played over days.
        </p>
        <button class="button" :aria-disabled="action.isBusy" @click="ready">I am here now</button>
      </template>
      <p v-else-if="own" role="status" class="font-semibold">
        You are ready. The game starts as soon as the other team is ready too.
      </p>
      <RouterLink v-else-if="game.isOpen && !viewer.user" :to="signInAndReturn(route)" class="button primary"
        >Sign in to take the seat</RouterLink
      >
      <p v-else>
        {{
          game.isOpen ? `The seat is open to teams of ${game.league.name}.` : "The game will show here when it starts."
        }}
      </p>
      <OrdersField v-if="own?.hasAccepted && own.standingOrders" :saved="own.standingOrders" :action @save="order" />
      <ProblemList :problems="action.problems" />
      <ShareLink v-if="own" :label="game.isOpen ? 'Link for an opponent' : 'Link for spectators'" :url="game.url" />
      <div v-if="!game.fixture" class="flex items-center justify-between gap-3">
        <p v-if="game.lobbyDeadline" class="note">
          Called off unless it starts within {{ formatCountdown(secondsTo(game.lobbyDeadline)) }}
        </p>
        <ConfirmButton
          v-if="own"
          :label="own.side === 'HOME' ? 'Call it off' : 'Decline'"
          question="You will not play this game."
          :action="leaving"
          :run="leave"
          is-dangerous
        />
      </div>
      <CommissionerButton :game />
    </div>
    <div class="grid grid-cols-1 items-start gap-4 md:row-span-2 lg:grid-cols-2">
      <LobbySide v-for="side in SIDES" :key="side" :side="game[sideKey(side)]" :is-scheduled="!!game.fixture" />
    </div>
    <LobbyChat v-if="own" :game-id class="max-md:row-start-2" />
  </div>
  <GamePots v-if="game.fixture && !own" :game />
  <ModalSheet v-if="isChangingDeck && own?.team" title="Deck for this game" @close="isChangingDeck = false">
    <p v-if="game.mode === 'ASYNC'" class="note">This also makes you ready, with the deck's own lineup.</p>
    <AcceptForm :address :team-id="own.team.id" button="Play with this deck" @accepted="changeDeck" />
  </ModalSheet>
  <LobbyLineupSheet
    v-if="isEditing && own?.team && own.lobbyLineup"
    :game-id
    :team-id="own.team.id"
    :current="own.lobbyLineup"
    @changed="emit('changed', $event)"
    @close="isEditing = false"
  />
</template>
