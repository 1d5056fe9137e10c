<script setup lang="ts">
// Lists a game's plays, or every call and roll.
import { computed, defineAsyncComponent, ref } from "vue";
import type { EventFragment } from "#graphql";
import CheckField from "@/ui/CheckField.vue";
import LoadState from "@/ui/LoadState.vue";
import { isSelection } from "./record";
import { useGameView } from "./view";

type Name = EventFragment["__typename"];
/** The commentary of these events says nothing that the next event's does not. */
const NEVER_LISTED: Name[] = [
  "DiceRolled",
  "GameAccepted",
  "SideReadied",
  "SeatVacated",
  "GameStarted",
  "HalfEnded",
  "LeagueRollCalled",
];
const LISTED_IN_DETAIL: Name[] = ["DecisionMade", "PitchThrown", "SwingTaken", "ThrowMade", "CheckMade"];

const DisputeButton = defineAsyncComponent(() => import("./selection/DisputeButton.vue"));
const GameDisputes = defineAsyncComponent(() => import("./selection/GameDisputes.vue"));

const view = useGameView();
const isDetailed = ref(false);
/** A manager who plays over days had seen the events up to this one before they came back. */
const seenUpTo = view.game.mode === "ASYNC" && !view.isOver ? view.own?.lastAnswerSequence : undefined;
const load = computed(() => ({ isLoaded: view.events.length > 0, error: undefined, reload() {} }));

function isListed(event: EventFragment): boolean {
  if (event.__typename === "DecisionMade" && event.decidedBy === "BENCH_COACH") return true;
  if (isSelection(event)) return true;
  return !NEVER_LISTED.includes(event.__typename) && (isDetailed.value || !LISTED_IN_DETAIL.includes(event.__typename));
}

/** The plays are grouped by half-inning, with the newest first. */
const halves = computed(() => {
  // A turn such as a failed jump has no play, so the last play may be an earlier turn's.
  const lastPlay = view.turnsShown.flatMap(({ plays }) => plays).at(-1);
  const end = (view.replayAt && lastPlay?.sequence) || Infinity;
  const halves: { start: EventFragment; lines: EventFragment[] }[] = [];
  for (const event of view.events.filter((event) => event.sequence <= end && isListed(event))) {
    if (event.__typename === "HalfStarted") halves.unshift({ start: event, lines: [] });
    else halves[0]?.lines.unshift(event);
  }
  return halves;
});
</script>

<template>
  <LoadState :of="load">
    <GameDisputes v-if="view.own && view.turns.some(({ selected }) => selected)" />
    <p v-if="view.game.isCarriedOver" class="note px-1">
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
          <span class="min-w-0 flex-1 wrap-anywhere">{{
            event.__typename === "PlayMade" ? event.play.broadcast : event.commentary
          }}</span>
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
