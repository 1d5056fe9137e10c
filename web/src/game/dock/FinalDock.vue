<script setup lang="ts">
import { Dices } from "@lucide/vue";
import { computed, ref, shallowRef, watch } from "vue";
import { useRouter } from "vue-router";
import { type GameEnding, RematchDocument, RewardsDocument, type RewardsSubscription } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useAction } from "@/api/action";
import { follow } from "@/api/socket";
import { lateness } from "@/competitions/corrections";
import OverseeButton from "@/desk/games/OverseeButton.vue";
import { isHonour } from "@/inbox/links";
import RewardTags from "@/rewards/RewardTags.vue";
import ProblemList from "@/ui/ProblemList.vue";
import DiceCheck from "../dice/DiceCheck.vue";
import { key } from "../record";
import { useTable } from "../table";
import ReplaySlider from "./ReplaySlider.vue";

const ENDINGS: Partial<Record<GameEnding, string>> = {
  WALK_OFF: " on a walk-off",
  FORFEIT: " by forfeit",
};

const [table, viewer, router, action] = [useTable(), useViewer(), useRouter(), useAction()];
const isCheckingDice = ref(false);
const reward = shallowRef<RewardsSubscription["gameRewards"]["rewards"][number]>();

const honours = ref<string[]>([]);
watch(
  () => viewer.news,
  (news) => news && isHonour(news) && honours.value.push(news.message),
  { flush: "sync" },
);

const verdict = computed(() => {
  const { result, officialResult, viewerSide } = table.game;
  if (!result) return "Called off, with no winner";
  const { winner } = officialResult ?? result;
  const how = officialResult?.corrections ? "" : ENDINGS[result.ending];
  return `${winner === viewerSide ? "You win" : `${table.game[key(winner)].name} won`}${how ?? ""}`;
});
const concession = computed(() => {
  const { result, viewerSide } = table.game;
  if (result?.ending !== "CONCESSION") return undefined;
  const loser = result.winner === "HOME" ? "AWAY" : "HOME";
  return `${loser === viewerSide ? "You" : table.game[key(loser)].name} conceded.`;
});
const lateCorrection = computed(() => lateness(table.game.fixture?.correctionTooLateFor ?? []));
const needsADeck = computed(() => action.problems.some(({ code }) => code === "INVALID_DECK"));

if (table.own && table.game.result) {
  follow(
    RewardsDocument,
    () => table.address,
    ({ gameRewards }) => {
      reward.value = gameRewards.rewards.find(({ side }) => side === table.game.viewerSide);
    },
  );
}

async function rematch(): Promise<void> {
  const made = await action.run(RematchDocument, { gameId: table.game.id });
  if (made?.game) router.push(`/games/${made.game.id}`);
}
</script>

<template>
  <section aria-label="Result">
    <div role="status" class="flex flex-wrap items-center gap-x-2 gap-y-1 px-1 pt-1">
      <h2 class="heading mr-auto text-2xl">{{ verdict }}</h2>
      <RewardTags v-if="reward" :reward />
      <p v-if="table.game.officialResult?.corrections" class="note w-full">
        A commissioner corrected the result. On the field it was {{ table.game.away.name }} {{ table.game.score.away }},
        {{ table.game.home.name }} {{ table.game.score.home }}.
        {{ lateCorrection && `The correction came ${lateCorrection}.` }}
      </p>
      <p v-if="concession" class="note w-full">{{ concession }}</p>
      <p v-if="honours.length" class="note w-full">{{ honours.join(" ") }}</p>
    </div>
    <ReplaySlider v-if="table.turns.length" />
    <ProblemList :problems="action.problems" />
    <RouterLink v-if="needsADeck" to="/decks" class="link self-start px-1">Go to your decks</RouterLink>
    <div class="flex gap-2 *:flex-1">
      <button class="button px-2 whitespace-nowrap" @click="isCheckingDice = true">
        <Dices class="size-5 shrink-0" />Check the dice
      </button>
      <RouterLink
        v-if="table.game.fixture"
        :to="`/competitions/${table.game.fixture.competition.id}`"
        class="button primary min-w-0"
        ><span class="line-clamp-2 wrap-anywhere">{{ table.game.fixture.competition.name }}</span></RouterLink
      >
      <RouterLink
        v-else-if="table.game.gauntletId && table.own?.team"
        to="/gauntlet"
        class="button primary"
        @click="viewer.pickedTeamId = table.own.team.id"
        >Back to the gauntlet</RouterLink
      >
      <button
        v-else-if="table.own && table.game.result"
        class="button primary"
        :aria-disabled="action.isBusy"
        @click="rematch"
      >
        Rematch
      </button>
    </div>
    <OverseeButton :game="table.game" class="plain -my-1 text-sm" />
    <DiceCheck v-if="isCheckingDice" @close="isCheckingDice = false" />
  </section>
</template>
