<script setup lang="ts">
// Says whose call it is, and how much time is left.
import { Timer } from "@lucide/vue";
import { computed } from "vue";
import type { DecisionKind } from "#graphql";
import { formatCountdown, surname } from "@/format";
import { useCountdown } from "../countdown";
import { SIDES, sideKey } from "../record";
import { useGameView } from "../view";

const view = useGameView();
const secondsTo = useCountdown(() => view.skewMs);
const decision = computed(() => view.game.decision);
const deciding = computed(() => decision.value && view.game[sideKey(decision.value.side)]);

const question = computed(() => {
  if (view.game.isPaused) return "by a commissioner, with the clocks stopped";
  const batter = surname(view.game.batter?.name ?? "");
  const questions: Record<DecisionKind, string> = {
    DEFENCE: `pitching to ${batter}`,
    OFFENCE: `${batter} at bat`,
    SEND_RUNNERS: "send the runners?",
    THROW: "where to throw?",
    FIX_LINEUP: "setting the fielders",
    SELECT_RESULT: "reading the card",
    USE_ICON: "use an icon?",
  };
  return decision.value && questions[decision.value.kind];
});

/** The deadline includes the bank, which runs only once the decision's own time is gone. */
const clock = computed(() => {
  if (!decision.value?.deadline) return undefined;
  const left = secondsTo(decision.value.deadline);
  const bank = deciding.value?.bankSeconds ?? 0;
  const isInBank = bank > 0 && left <= bank;
  if (isInBank) return { time: left, bank: 0, isInBank };
  return { time: left - bank, bank, isInBank };
});

const absences = computed(() =>
  SIDES.map(sideKey).flatMap((side) => {
    const returnBy = view.presence?.[`${side}ReturnBy`];
    return returnBy ? { side, name: view.game[side].name, returnBy } : [];
  }),
);
</script>

<template>
  <div class="flex min-h-8 items-center gap-2 px-1 short:min-h-6 short:[&_.heading]:text-lg">
    <p role="status" aria-label="Turn" class="flex min-w-0 flex-1 items-baseline gap-2 text-sm">
      <b v-if="view.game.isPaused" class="heading shrink-0 rounded-md bg-plate px-2 text-white">Paused</b>
      <b v-else-if="decision?.side === view.game.viewerSide" class="heading shrink-0 rounded-md bg-accent px-2"
        >Your call</b
      >
      <b v-else class="heading max-w-2/3 shrink-0 truncate">{{ view.own ? "Waiting for " : "" }}{{ deciding?.name }}</b>
      <span class="truncate text-muted">{{ question }}</span>
    </p>
    <p
      v-if="clock"
      role="timer"
      class="flex shrink-0 items-center gap-1 whitespace-nowrap tabular-nums"
      :class="{ 'text-bad': clock.isInBank || decision?.isRunningOut }"
    >
      <Timer class="size-4" /><span v-if="clock.isInBank" class="text-xs">time bank</span>
      <b>{{ formatCountdown(clock.time) }}</b>
      <span v-if="clock.bank" class="text-xs text-muted">+{{ formatCountdown(clock.bank) }}</span>
    </p>
  </div>
  <p v-for="{ side, name, returnBy } in absences" :key="side" class="rounded-lg bg-bad-wash px-2 py-1 text-sm text-bad">
    <span role="alert">{{ name }} dropped out.</span> They forfeit in {{ formatCountdown(secondsTo(returnBy)) }} unless
    they reconnect.
  </p>
</template>
