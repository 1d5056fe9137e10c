<script setup lang="ts">
import { computed, defineAsyncComponent, ref } from "vue";
import type { EventFragment } from "#graphql";
import CheckField from "@/ui/CheckField.vue";
import LoadState from "@/ui/LoadState.vue";
import { isSelection } from "./record";
import { useTable } from "./table";

type Name = EventFragment["__typename"];
/** Their commentary says nothing that the next event's does not. */
const NEVER: Name[] = ["DiceRolled", "GameAccepted", "SideReadied", "SeatVacated", "GameStarted", "HalfEnded"];
const DETAIL: Name[] = ["DecisionMade", "PitchThrown", "SwingTaken", "ThrowMade"];

const DisputeButton = defineAsyncComponent(() => import("./selection/DisputeButton.vue"));
const GameDisputes = defineAsyncComponent(() => import("./selection/GameDisputes.vue"));

const table = useTable();
const isDetailed = ref(false);
/** What an async manager had seen before they came back. */
const seenUpTo = table.game.mode === "ASYNC" && !table.isOver ? table.own?.lastAnswerSequence : undefined;
const load = computed(() => ({ isLoaded: table.events.length > 0, error: undefined, reload() {} }));

function isTold(event: EventFragment): boolean {
  if (event.__typename === "DecisionMade" && event.decidedBy === "BENCH_COACH") return true;
  if (isSelection(event)) return true;
  return !NEVER.includes(event.__typename) && (isDetailed.value || !DETAIL.includes(event.__typename));
}

/** The newest first, in halves. */
const halves = computed(() => {
  const end = (table.replayAt && table.turns[table.replayAt - 1]?.plays.at(-1)?.sequence) || Infinity;
  const halves: { start: EventFragment; lines: EventFragment[] }[] = [];
  for (const event of table.events.filter((event) => event.sequence <= end && isTold(event))) {
    if (event.__typename === "HalfStarted") halves.unshift({ start: event, lines: [] });
    else halves[0]?.lines.unshift(event);
  }
  return halves;
});
</script>

<template>
  <LoadState :of="load">
    <GameDisputes v-if="table.own && table.turns.some(({ selected }) => selected)" />
    <p v-if="table.game.isCarriedOver" class="note px-1">
      This game began somewhere else. The runs scored there are shown in the first inning.
    </p>
    <CheckField v-model="isDetailed" class="px-1 text-sm">Show every call and roll</CheckField>
    <div v-for="{ start, lines } in halves" :key="start.sequence" class="panel px-3 py-2">
      <h2 class="heading text-base text-muted">{{ start.commentary }}</h2>
      <ol aria-label="Plays" reversed class="divide-y divide-line text-sm">
        <li
          v-for="event in lines"
          :key="event.sequence"
          class="flex items-start gap-2 py-1.5"
          :class="{ 'text-muted': event.__typename !== 'PlayMade' }"
        >
          <span class="min-w-0 flex-1 wrap-anywhere">{{ event.commentary }}</span>
          <span v-if="event.__typename === 'DecisionMade' && isSelection(event)" class="-my-3"
            ><DisputeButton :selected="event"
          /></span>
          <span v-if="seenUpTo !== undefined && event.sequence > seenUpTo" class="tag">new</span>
          <span v-if="event.__typename === 'PlayMade' && event.play.runs" class="tag bg-accent"
            >{{ event.play.after.score.away }}–{{ event.play.after.score.home }}</span
          >
        </li>
      </ol>
    </div>
  </LoadState>
</template>
