<script setup lang="ts">
// Shows a gauntlet's wins and losses, and starts its next game.
import { computed } from "vue";
import { useRouter } from "vue-router";
import { type GauntletFragment, type GauntletStatus, PlayGauntletDocument } from "#graphql";
import { useAction } from "@/api/action";
import { countOf } from "@/format";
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
  const promise = `A win pays ${countOf(nextWinCoins ?? 0, "coin")}`;
  const isPastLimit = nextWinCoins !== rules.winCoins + rules.usualWinCoins;
  if (!isPastLimit) return `${promise}.`;
  return `${promise} for the rest of today, as you have had your ${countOf(rules.paidGamesADay, "paid game")} against the computer.`;
});
const hasImages = computed(() => gauntlet.picks.some((card) => card.isReadOffImage));

async function play(): Promise<void> {
  const result = await action.run(PlayGauntletDocument, { input: { gauntletId: gauntlet.id } });
  if (result?.game) await router.push(`/games/${result.game.id}`);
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
