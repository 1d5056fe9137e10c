<script setup lang="ts">
// Shows the latest of the league's own rolls, and lets either manager call for one.
import { Dices } from "@lucide/vue";
import { computed, ref } from "vue";
import { CallRollDocument } from "#graphql";
import { useAction } from "@/api/action";
import ModalSheet from "@/ui/ModalSheet.vue";
import ProblemList from "@/ui/ProblemList.vue";
import { useGameView } from "../view";

const { isHeld } = defineProps<{ isHeld: boolean }>();
const view = useGameView();
const action = useAction();
const isOpen = ref(false);

/** A roll stays in sight until the next play is made. */
const latest = computed(() => {
  const last = view.events.findLast(({ __typename }) => __typename === "LeagueRollShown" || __typename === "PlayMade");
  return last?.__typename === "LeagueRollShown" ? last.commentary : undefined;
});

async function roll(name: string): Promise<void> {
  if (isHeld) return;
  const input = { gameId: view.game.id, name, lastSequence: view.game.sequence };
  const rolled = await action.run(CallRollDocument, { input });
  view.takeState(rolled?.game);
  if (rolled) isOpen.value = false;
}
</script>

<template>
  <div v-show="view.own || latest" class="flex shrink-0 items-center gap-2 rounded-lg bg-paper pl-2 text-sm">
    <p role="status" aria-label="League roll" class="min-w-0 flex-1 py-1 leading-tight wrap-anywhere">
      {{ latest ?? "Your league has rolls of its own." }}
    </p>
    <button v-if="view.own" class="button plain shrink-0 gap-1 px-2" aria-haspopup="dialog" @click="isOpen = true">
      <Dices class="size-4" />Roll
    </button>
    <ModalSheet v-if="isOpen" title="Call for a roll" @close="isOpen = false">
      <p class="note">Everyone sees the roll, and it stays in the game's record. It changes nothing on the field.</p>
      <button
        v-for="{ name, dice } in view.game.leagueRolls"
        :key="name"
        class="button justify-between gap-3"
        :aria-disabled="isHeld || action.isBusy"
        @click="roll(name)"
      >
        <span class="truncate">{{ name }}</span>
        <span class="text-sm font-normal text-muted">{{ dice.map((sides) => `d${sides}`).join(" ") }}</span>
      </button>
      <ProblemList :problems="action.problems" />
    </ModalSheet>
  </div>
</template>
