<script setup lang="ts">
// Shows a scheduled game's prediction pots, and the viewer's stakes.
import { computed, shallowRef } from "vue";
import { type GameFragment, type PotFragment, StakesDocument } from "#graphql";
import { useViewer } from "@/account/viewer";
import { poll, useLoad } from "@/api/queries";
import { countOf, enumLabel, formatNumber } from "@/format";
import HelpLink from "@/tutorial/HelpLink.vue";
import MeterBar from "@/ui/MeterBar.vue";
import { gainOrLoss, payingThresholds } from "./outcomes";
import StakeSheet from "./StakeSheet.vue";

const { game } = defineProps<{ game: GameFragment }>();
const viewer = useViewer();
const load = useLoad(StakesDocument, () => ({ id: game.id }));
const staking = shallowRef<PotFragment>();
const rules = computed(() => load.data?.game?.league.potRules);
/** Pricing the pots changes no state of the game, so a lobby that was opened just before has to ask. */
const pots = computed(() => (game.pots.length ? game.pots : (load.data?.game?.pots ?? [])));
const team = computed(() => viewer.teamIn(game.league.id));
poll(load, 5, () => !!rules.value && !pots.value.length);

const isOver = computed(() => !!game.result);
const wasFinishedByDice = computed(() => {
  const wasGivenUp = game.result?.ending === "CONCESSION" || game.result?.ending === "FORFEIT";
  return wasGivenUp && pots.value.some((pot) => pot.count > 0);
});

function stakeOn({ kind }: PotFragment): string | undefined {
  const stake = load.data?.game?.viewerStakes.find(({ pot, teamId }) => pot === kind && teamId === team.value?.id);
  if (!stake) return undefined;
  if (stake.bid === "FOLD") return `${team.value?.name} chose not to stake on this.`;
  const outcome = {
    HELD: "",
    REFUNDED: ", and got them back, as the game was not played",
    SETTLED: `, and got ${stake.payout ? formatNumber(stake.payout) : "none"} back`,
  }[stake.status];
  return `${team.value?.name} staked ${countOf(stake.amount, "coin")}${outcome}.`;
}
</script>

<template>
  <section v-if="pots.length" aria-label="Pots" class="panel flex flex-col gap-3">
    <div class="-my-2 flex items-center justify-between">
      <h2 class="heading">Prediction pots</h2>
      <HelpLink topic="pots">How they pay</HelpLink>
    </div>
    <p class="note">
      Stake coins on how many there will be, by both teams together. What the managers' moves add does not count.
    </p>
    <ul class="grid grid-cols-1 gap-x-6 gap-y-3 sm:grid-cols-2">
      <li v-for="pot in pots" :key="pot.kind" class="flex items-center gap-3 text-sm">
        <div class="flex min-w-0 flex-1 flex-col gap-1">
          <p class="flex justify-between tabular-nums">
            <b>{{ enumLabel(pot.kind) }}</b>{{ pot.count }}{{ isOver ? "" : " so far" }}
          </p>
          <MeterBar :label="enumLabel(pot.kind)" :value="Math.min(pot.count, pot.target)" :max="pot.target" />
          <p class="flex flex-wrap gap-1">
            <span class="tag">Under {{ pot.thresholds[0]?.count }}: lose it all</span>
            <span
              v-for="(mark, index) in payingThresholds(pot)"
              :key="index"
              class="tag"
              :class="{ 'bg-accent': mark.isReached }"
            >
              {{ mark.count }}+: {{ gainOrLoss(mark.multiplier)
              }}<span v-if="mark.isReached" class="sr-only">, reached</span>
            </span>
          </p>
          <p v-if="pot.countInGame > pot.count" class="note">
            {{ pot.count }} of the game's {{ pot.countInGame }} count for stakes.
          </p>
          <p v-if="stakeOn(pot)" class="font-semibold">{{ stakeOn(pot) }}</p>
        </div>
        <button
          v-if="pot.isOpen && team && rules && !stakeOn(pot)"
          class="button"
          :aria-label="`Stake on ${enumLabel(pot.kind).toLowerCase()}`"
          @click="staking = pot"
        >
          Stake
        </button>
      </li>
    </ul>
    <p v-if="!pots[0]?.isFinal" class="note">
      These payouts may change until the lineups are final, at the first pitch.
    </p>
    <p v-else-if="wasFinishedByDice" class="note">
      The game was given up, so the dice played the rest of it for the pots.
    </p>
    <StakeSheet
      v-if="staking && team && rules"
      :pot="staking"
      :game-id="game.id"
      :team
      :rules
      @close="staking = undefined"
    />
  </section>
</template>
