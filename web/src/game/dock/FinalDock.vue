<script setup lang="ts">
// Shows a finished game's result, rewards and replay, and what can come next.
import { Dices } from "@lucide/vue";
import { computed, defineAsyncComponent, ref, shallowRef, watch } from "vue";
import { useRouter } from "vue-router";
import { type GameEnding, RematchDocument, RewardsDocument, type RewardsSubscription } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useAction } from "@/api/action";
import { useSubscription } from "@/api/socket";
import { describeLateCorrection } from "@/competitions/corrections";
import CommissionerButton from "@/desk/games/CommissionerButton.vue";
import { isAchievementOrLevelUp } from "@/inbox/links";
import RewardTags from "@/rewards/RewardTags.vue";
import ProblemList from "@/ui/ProblemList.vue";
import DiceCheck from "../dice/DiceCheck.vue";
import { sideKey } from "../record";
import { useGameView } from "../view";
import ReplaySlider from "./ReplaySlider.vue";

const NextGameButton = defineAsyncComponent(() => import("@/play/NextGameButton.vue"));

const ENDINGS: Partial<Record<GameEnding, string>> = {
  WALK_OFF: " on a walk-off",
  FORFEIT: " by forfeit",
};

const view = useGameView();
const viewer = useViewer();
const router = useRouter();
const action = useAction();
const isCheckingDice = ref(false);
const reward = shallowRef<RewardsSubscription["gameRewards"]["rewards"][number]>();

const honours = ref<string[]>([]);
watch(
  () => viewer.latestNotification,
  (notification) => {
    if (notification && isAchievementOrLevelUp(notification)) honours.value.push(notification.message);
  },
  { flush: "sync" },
);

const verdict = computed(() => {
  const { result, officialResult, viewerSide } = view.game;
  if (!result) return "Called off, with no winner";
  const { winner } = officialResult ?? result;
  const how = officialResult?.corrections ? "" : ENDINGS[result.ending];
  const who = winner === viewerSide ? "You win" : `${view.game[sideKey(winner)].name} won`;
  return `${who}${how ?? ""}`;
});
const concession = computed(() => {
  const { result, viewerSide } = view.game;
  if (result?.ending !== "CONCESSION") return undefined;
  const loser = result.winner === "HOME" ? "AWAY" : "HOME";
  return `${loser === viewerSide ? "You" : view.game[sideKey(loser)].name} conceded.`;
});
const lateCorrection = computed(() => describeLateCorrection(view.game.fixture?.correctionTooLateFor ?? []));
const needsADeck = computed(() => action.problems.some(({ code }) => code === "INVALID_DECK"));

if (view.own && view.game.result && !view.game.isSimulated) {
  useSubscription(
    RewardsDocument,
    () => view.address,
    ({ gameRewards }) => {
      reward.value = gameRewards.rewards.find(({ side }) => side === view.game.viewerSide);
    },
  );
}

async function rematch(): Promise<void> {
  const made = await action.run(RematchDocument, { gameId: view.game.id });
  if (made?.game) router.push(`/games/${made.game.id}`);
}
</script>

<template>
  <section aria-label="Result">
    <div role="status" class="flex flex-wrap items-center gap-x-2 gap-y-1 px-1 pt-1">
      <h2 class="heading mr-auto text-2xl">{{ verdict }}</h2>
      <RewardTags v-if="reward" :reward />
      <p v-if="view.game.officialResult?.corrections" class="note w-full">
        A commissioner corrected the result. On the field it was {{ view.game.away.name }} {{ view.game.score.away }},
        {{ view.game.home.name }} {{ view.game.score.home }}.
        {{ lateCorrection && `The correction came ${lateCorrection}.` }}
      </p>
      <p v-if="view.game.isSimulated" class="note w-full">This game was simulated, so it paid no rewards.</p>
      <p v-if="concession" class="note w-full">{{ concession }}</p>
      <p v-if="honours.length" class="note w-full">{{ honours.join(" ") }}</p>
    </div>
    <ReplaySlider v-if="view.turns.length" />
    <ProblemList :problems="action.problems" />
    <RouterLink v-if="needsADeck" to="/decks" class="link self-start px-1">Go to your decks</RouterLink>
    <div class="flex gap-2 *:flex-1">
      <button class="button px-2 whitespace-nowrap" @click="isCheckingDice = true">
        <Dices class="size-5 shrink-0" />Check the dice
      </button>
      <RouterLink
        v-if="view.game.fixture && view.own?.team && view.game.league.kind === 'FRANCHISE'"
        to="/"
        class="button primary"
        @click="viewer.pickedTeamId = view.own.team.id"
        >On with the season</RouterLink
      >
      <RouterLink
        v-else-if="view.game.fixture"
        :to="`/competitions/${view.game.fixture.competition.id}`"
        class="button primary min-w-0"
        ><span class="line-clamp-2 wrap-anywhere">{{ view.game.fixture.competition.name }}</span></RouterLink
      >
      <RouterLink
        v-else-if="view.game.gauntletId && view.own?.team"
        to="/gauntlet"
        class="button primary"
        @click="viewer.pickedTeamId = view.own.team.id"
        >Back to the gauntlet</RouterLink
      >
      <button
        v-else-if="view.own && view.game.result"
        class="button primary"
        :aria-disabled="action.isBusy"
        @click="rematch"
      >
        Rematch
      </button>
    </div>
    <NextGameButton v-if="view.own" :game-id="view.game.id" class="accent" />
    <CommissionerButton :game="view.game" class="plain -my-1 text-sm" />
    <DiceCheck v-if="isCheckingDice" @close="isCheckingDice = false" />
  </section>
</template>
