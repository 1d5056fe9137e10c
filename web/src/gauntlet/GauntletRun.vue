<script setup lang="ts">
import { computed } from "vue";
import { useRouter } from "vue-router";
import { type GauntletFragment, type GauntletStatus, PlayGauntletDocument } from "#graphql";
import { useAction } from "@/api/action";
import ActionForm from "@/ui/ActionForm.vue";
import MeterBar from "@/ui/MeterBar.vue";

const ENDINGS: Partial<Record<GauntletStatus, string>> = {
  WON: "You ran the gauntlet",
  LOST: "Your run is over",
  RETIRED: "You retired",
};

const { gauntlet } = defineProps<{ gauntlet: GauntletFragment }>();
const emit = defineEmits<{ refused: [] }>();
const [action, router] = [useAction(), useRouter()];
const next = computed(() => `game ${gauntlet.wins + gauntlet.losses + 1}`);

async function play(): Promise<void> {
  const game = (await action.run(PlayGauntletDocument, { input: { gauntletId: gauntlet.id } }))?.game;
  if (game) await router.push(`/games/${game.id}`);
  else emit("refused");
}
</script>

<template>
  <section aria-label="Run" class="panel flex flex-col gap-3">
    <h2 class="heading">{{ ENDINGS[gauntlet.status] ?? "Your run" }}</h2>
    <p role="status" class="flex justify-between">
      <b>Won {{ gauntlet.wins }} of {{ gauntlet.rules.wins }}</b> Lost {{ gauntlet.losses }} of
      {{ gauntlet.rules.losses }}
    </p>
    <MeterBar label="Wins" :value="gauntlet.wins" :max="gauntlet.rules.wins" />
    <p v-if="gauntlet.game?.status === 'COMPLETED'" class="note">Counting the last game…</p>
    <ActionForm
      v-else-if="gauntlet.status === 'PLAYING'"
      :action
      :button="gauntlet.game?.status === 'ACTIVE' ? `Go on with ${next}` : `Play ${next}`"
      @submit="play"
    />
  </section>
</template>
