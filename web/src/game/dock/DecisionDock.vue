<script setup lang="ts">
import { Armchair, Ellipsis, Flame, Undo2 } from "@lucide/vue";
import { useOnline } from "@vueuse/core";
import { computed, defineAsyncComponent, ref } from "vue";
import { type OptionFragment, UndoDocument } from "#graphql";
import { useAction } from "@/api/action";
import { isConnected } from "@/api/socket";
import OverseeButton from "@/desk/games/OverseeButton.vue";
import { useToasts } from "@/shell/toasts";
import { useOutbox } from "../outbox";
import { useTable } from "../table";
import CallList from "./CallList.vue";
import GameMenu from "./GameMenu.vue";
import { CHANGES, changesThatMatter } from "./options";
import ReservesSheet from "./ReservesSheet.vue";
import { useShortcuts } from "./shortcuts";
import TurnLine from "./TurnLine.vue";

const SelectionPanel = defineAsyncComponent(() => import("../selection/SelectionPanel.vue"));

const table = useTable();
const outbox = useOutbox();
const toasts = useToasts();
const undoing = useAction();
const isOnline = useOnline();
const sheet = ref<"bench" | "bullpen" | "menu">();
const decision = computed(() =>
  table.game.decision?.side === table.game.viewerSide && !table.game.isPaused ? table.game.decision : undefined,
);
const options = computed(() => decision.value?.options ?? []);
const changes = computed(() => options.value.filter(({ kind }) => CHANGES.includes(kind)));
/** A manager with these orders may have been asked for the sake of a change, so it must be in sight. */
const isAskedForCause = computed(() => table.own?.standingOrders === "WHEN_IT_MATTERS");
const calls = computed(() => [
  ...options.value.filter(({ kind, result }) => !result && !CHANGES.includes(kind)),
  ...(isAskedForCause.value ? changesThatMatter(options.value) : []),
]);
/** A game that hides its advice does not say which change is good, so the dock leads to all of them. */
const unratedSheet = computed(() => {
  const [change] = changes.value;
  if (!isAskedForCause.value || !change || typeof change.winProbability === "number") return undefined;
  return change.kind === "PITCHING_CHANGE" ? "bullpen" : "bench";
});
const pending = computed(() => outbox.pendingIn(table.game.id));
const isHeld = computed(() => !!pending.value || !table.isCurrent || undoing.isBusy);

function choose(option: OptionFragment | undefined): void {
  if (!option || !decision.value || isHeld.value) return;
  outbox.decide({ gameId: table.game.id, decisionId: decision.value.id, optionId: option.id });
  sheet.value = undefined;
}

async function undo(): Promise<void> {
  if (!table.game.canUndo || isHeld.value) return;
  const undone = await undoing.run(UndoDocument, {
    input: { gameId: table.game.id, decisionId: table.game.decision?.id },
  });
  table.offer(undone?.game);
  undoing.problems.forEach(({ message }) => toasts.say(message));
}

useShortcuts(() => ({
  ...Object.fromEntries(calls.value.map((call, index) => [index + 1, () => choose(call)])),
  "?": () => (sheet.value = "menu"),
  ...(table.own && {
    " ": () => choose(calls.value.find((call) => call.isDefault)),
    u: undo,
    b: () => (sheet.value = "bench"),
    p: () => (sheet.value = "bullpen"),
  }),
}));
</script>

<template>
  <section aria-label="Decision">
    <TurnLine />
    <p v-if="pending && !(isOnline && isConnected)" role="status" class="rounded-lg bg-paper px-2 py-1 text-sm">
      Your call is saved, and will be sent when you are back online.
    </p>
    <SelectionPanel v-if="table.turn?.shown || table.game.decision?.selection" :is-held @choose="choose" />
    <button v-if="unratedSheet" class="button shrink-0 text-sm" @click="sheet = unratedSheet">
      {{ unratedSheet === "bench" ? "Pinch-hit or pinch-run…" : "Bring in a reliever…" }}
    </button>
    <CallList
      v-if="table.own && !table.game.decision?.selection"
      :calls
      :is-held
      :chosen-id="pending?.optionId"
      @choose="choose"
    />
    <div v-if="table.own" class="-my-1 flex text-sm whitespace-nowrap *:flex-auto *:px-0">
      <button
        class="button plain gap-1"
        :aria-disabled="!table.game.canUndo || isHeld"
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
    <OverseeButton :game="table.game" class="plain -my-1 text-sm" />
    <GameMenu v-if="sheet === 'menu'" @close="sheet = undefined" />
    <ReservesSheet
      v-else-if="sheet && table.own"
      :kind="sheet"
      :own="table.own"
      :changes
      :is-held
      @choose="choose"
      @close="sheet = undefined"
    />
  </section>
</template>
