<script setup lang="ts">
import { Armchair, Ellipsis, Flame, Undo2 } from "@lucide/vue";
import { useOnline } from "@vueuse/core";
import { computed, defineAsyncComponent, ref } from "vue";
import { type OptionFragment, type OptionKind, UndoDocument } from "#graphql";
import { useAction } from "@/api/action";
import { isConnected } from "@/api/socket";
import OverseeButton from "@/desk/games/OverseeButton.vue";
import { useToasts } from "@/shell/toasts";
import { useOutbox } from "../outbox";
import { useTable } from "../table";
import GameMenu from "./GameMenu.vue";
import OptionButton from "./OptionButton.vue";
import ReservesSheet from "./ReservesSheet.vue";
import { areShortcutsOn, useShortcuts } from "./shortcuts";
import TurnLine from "./TurnLine.vue";

/** There is one for each man who could come in, so they are in the sheets. */
const CHANGES: OptionKind[] = ["PINCH_HIT", "PINCH_RUN", "PITCHING_CHANGE"];

const SelectionPanel = defineAsyncComponent(() => import("../selection/SelectionPanel.vue"));

const [table, outbox, toasts, undoing, isOnline] = [useTable(), useOutbox(), useToasts(), useAction(), useOnline()];
const sheet = ref<"bench" | "bullpen" | "menu">();
const decision = computed(() =>
  table.game.decision?.side === table.game.viewerSide && !table.game.isPaused ? table.game.decision : undefined,
);
const calls = computed(
  () => decision.value?.options.filter(({ kind, result }) => !result && !CHANGES.includes(kind)) ?? [],
);
const changes = computed(() => decision.value?.options.filter(({ kind }) => CHANGES.includes(kind)) ?? []);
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
    <!-- On a phone the plain choice is last, so that it stays under the thumb however many others there are. -->
    <div
      v-if="table.own && !table.game.decision?.selection"
      role="group"
      aria-label="Calls"
      class="-m-1 flex flex-col-reverse gap-1 overflow-y-auto p-1 empty:hidden md:min-h-38 md:flex-col md:empty:flex"
    >
      <OptionButton
        v-for="(option, index) in calls"
        :key="index"
        :option
        :is-disabled="isHeld"
        :is-chosen="pending?.optionId === option.id"
        :shortcut="areShortcutsOn && index < 9 ? index + 1 : undefined"
        @choose="choose(option)"
      />
    </div>
    <div v-if="table.own" class="-my-1 grid grid-cols-4 text-sm">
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
    <OverseeButton :game="table.game" class="plain -my-1 text-sm" @changed="table.reload" />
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
