<script setup lang="ts">
// Shows whose turn it is, and all that a manager can do, under a game in play.
import { Armchair, Ellipsis, Flame, Undo2 } from "@lucide/vue";
import { useOnline } from "@vueuse/core";
import { computed, defineAsyncComponent, ref } from "vue";
import { type OptionFragment, UndoDocument } from "#graphql";
import { useAction } from "@/api/action";
import { isConnected } from "@/api/socket";
import CommissionerButton from "@/desk/games/CommissionerButton.vue";
import { useToasts } from "@/shell/toasts";
import { useOutbox } from "../outbox";
import { useGameView } from "../view";
import CallList from "./CallList.vue";
import GameMenu from "./GameMenu.vue";
import { CHANGES, changesThatMatter } from "./options";
import ReservesSheet from "./ReservesSheet.vue";
import { useShortcuts } from "./shortcuts";
import TurnLine from "./TurnLine.vue";

const LeagueRolls = defineAsyncComponent(() => import("../selection/LeagueRolls.vue"));
const NextGameButton = defineAsyncComponent(() => import("@/play/NextGameButton.vue"));
const SelectionPanel = defineAsyncComponent(() => import("../selection/SelectionPanel.vue"));

const view = useGameView();
const outbox = useOutbox();
const toasts = useToasts();
const undoing = useAction();
const isOnline = useOnline();
const sheet = ref<"bench" | "bullpen" | "menu">();
const decision = computed(() =>
  view.game.decision?.side === view.game.viewerSide && !view.game.isPaused ? view.game.decision : undefined,
);
const options = computed(() => decision.value?.options ?? []);
const changes = computed(() => options.value.filter(({ kind }) => CHANGES.includes(kind)));
/** A manager with these orders may have been asked for the sake of a change, so it must be in sight. */
const isAskedOnlyWhenItMatters = computed(() => view.own?.standingOrders === "WHEN_IT_MATTERS");
const calls = computed(() => [
  ...options.value.filter(({ kind, result }) => !result && !CHANGES.includes(kind)),
  ...(isAskedOnlyWhenItMatters.value ? changesThatMatter(options.value) : []),
]);
/** A game that hides its advice does not say which change is good, so the dock leads to all of them. */
const unratedSheet = computed(() => {
  const [change] = changes.value;
  if (!isAskedOnlyWhenItMatters.value || !change || typeof change.winProbability === "number") return undefined;
  return change.kind === "PITCHING_CHANGE" ? "bullpen" : "bench";
});
/** A live game's next call is seconds away, so nothing leads out of it. */
const mayMoveOn = computed(() => !!view.own && !decision.value && (view.game.mode !== "LIVE" || view.game.isPaused));
const pending = computed(() => outbox.pendingIn(view.game.id));
const isHeld = computed(() => !!pending.value || !view.isCurrent || undoing.isBusy);

function choose(option: OptionFragment | undefined): void {
  if (!option || !decision.value || isHeld.value) return;
  outbox.decide({ gameId: view.game.id, decisionId: decision.value.id, optionId: option.id });
  sheet.value = undefined;
}

async function undo(): Promise<void> {
  if (!view.game.canUndo || isHeld.value) return;
  const undone = await undoing.run(UndoDocument, {
    input: { gameId: view.game.id, decisionId: view.game.decision?.id },
  });
  view.takeState(undone?.game);
  undoing.problems.forEach(({ message }) => toasts.show(message));
}

function shortcuts(): Record<string, () => unknown> {
  const keys: Record<string, () => unknown> = { "?": () => (sheet.value = "menu") };
  for (const [index, call] of calls.value.entries()) keys[index + 1] = () => choose(call);
  if (!view.own) return keys;
  return {
    ...keys,
    " ": () => choose(calls.value.find((call) => call.isDefault)),
    u: undo,
    b: () => (sheet.value = "bench"),
    p: () => (sheet.value = "bullpen"),
  };
}

useShortcuts(shortcuts);
</script>

<template>
  <section aria-label="Decision">
    <TurnLine />
    <p v-if="pending && !(isOnline && isConnected)" role="status" class="rounded-lg bg-paper px-2 py-1 text-sm">
      Your call is saved, and will be sent when you are back online.
    </p>
    <LeagueRolls v-if="view.game.leagueRolls.length" :is-held />
    <SelectionPanel v-if="view.turn?.shown || view.game.decision?.selection" :is-held @choose="choose" />
    <button v-if="unratedSheet" class="button shrink-0 text-sm" @click="sheet = unratedSheet">
      {{ unratedSheet === "bench" ? "Pinch-hit or pinch-run…" : "Bring in a reliever…" }}
    </button>
    <NextGameButton v-if="mayMoveOn" :game-id="view.game.id" class="accent" />
    <CallList
      v-if="view.own && !view.game.decision?.selection"
      :calls
      :is-held
      :chosen-id="pending?.optionId"
      @choose="choose"
    />
    <div v-if="view.own" class="-my-1 flex text-sm whitespace-nowrap *:flex-auto *:px-0">
      <button
        class="button plain gap-1"
        :aria-disabled="!view.game.canUndo || isHeld"
        aria-keyshortcuts="U"
        @click="undo"
      >
        <Undo2 class="size-4" />Undo
      </button>
      <button class="button plain gap-1" aria-keyshortcuts="B" @click="sheet = 'bench'">
        <Armchair class="size-4" />Bench
      </button>
      <button class="button plain gap-1" aria-keyshortcuts="P" @click="sheet = 'bullpen'">
        <Flame class="size-4" />Bullpen
      </button>
      <button class="button plain gap-1" @click="sheet = 'menu'"><Ellipsis class="size-4" />More</button>
    </div>
    <CommissionerButton :game="view.game" class="plain -my-1 text-sm" />
    <GameMenu v-if="sheet === 'menu'" @close="sheet = undefined" />
    <ReservesSheet
      v-else-if="sheet && view.own"
      :kind="sheet"
      :own="view.own"
      :changes
      :is-held
      @choose="choose"
      @close="sheet = undefined"
    />
  </section>
</template>
