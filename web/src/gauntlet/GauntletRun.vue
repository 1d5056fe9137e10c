<script setup lang="ts">
import { computed } from "vue";
import { useRouter } from "vue-router";
import { type GauntletFragment, type GauntletStatus, PlayGauntletDocument } from "#graphql";
import { useAction } from "@/api/action";
import { count } from "@/format";
import ActionForm from "@/ui/ActionForm.vue";
import MeterBar from "@/ui/MeterBar.vue";

const ENDINGS: Partial<Record<GauntletStatus, string>> = {
  WON: "You beat the gauntlet",
  LOST: "You were knocked out",
  RETIRED: "You retired",
};

const { gauntlet } = defineProps<{ gauntlet: GauntletFragment }>();
const action = useAction();
const router = useRouter();
const next = computed(() => `game ${gauntlet.wins + gauntlet.losses + 1}`);
const pay = computed(() => {
  const { nextWinCoins, rules } = gauntlet;
  const promise = `A win pays ${count(nextWinCoins ?? 0, "coin")}`;
  const isPastLimit = nextWinCoins !== rules.winCoins + rules.usualWinCoins;
  if (!isPastLimit) return `${promise}.`;
  return `${promise} for the rest of today, as you have had your ${count(rules.paidGamesADay, "paid game")} against the computer.`;
});
const hasImages = computed(() => gauntlet.picks.some((card) => card.isReadOffImage));

async function play(): Promise<void> {
  const game = (await action.run(PlayGauntletDocument, { input: { gauntletId: gauntlet.id } }))?.game;
  if (game) await router.push(`/games/${game.id}`);
}
</script>

<template>
  <section aria-label="Run" class="panel flex flex-col gap-3">
    <h2 class="heading">{{ ENDINGS[gauntlet.status] ?? "Your run" }}</h2>
    <p role="status" class="flex justify-between">
      <b>Won {{ gauntlet.wins }} of {{ gauntlet.rules.wins }}</b>
      <span>Lost {{ gauntlet.losses }} (out at {{ gauntlet.rules.losses }})</span>
    </p>
    <MeterBar label="Wins" :value="gauntlet.wins" :max="gauntlet.rules.wins" />
    <p v-if="gauntlet.game?.status === 'COMPLETED'" class="note">Adding your last game to the run…</p>
    <ActionForm
      v-else-if="gauntlet.status === 'PLAYING'"
      :action
      :button="gauntlet.game?.status === 'ACTIVE' ? `Continue ${next}` : `Play ${next}`"
      @submit="play"
    >
      <p>{{ pay }}</p>
      <p v-if="hasImages" class="note">A game in which you read a result off a card's picture pays nothing.</p>
    </ActionForm>
  </section>
</template>
