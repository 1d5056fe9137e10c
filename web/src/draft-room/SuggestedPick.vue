<script setup lang="ts">
// Offers the first player of the viewer's queue, or else the computer's choice, to take with one press.
import { computed, watch } from "vue";
import PlayerButton from "@/franchise/PlayerButton.vue";
import ProblemList from "@/ui/ProblemList.vue";
import AutopilotLink from "./AutopilotLink.vue";
import NeedsLine from "./NeedsLine.vue";
import { usePicking } from "./picking";
import { useRoom } from "./room";
import { useSuggestion } from "./suggestion";

const room = useRoom();
const { action, pick } = usePicking();
const suggestion = useSuggestion();
const queued = computed(() => room.queue.players[0]);
const offered = computed(() => room.ownTurn && (queued.value ?? suggestion.value));
const lastPick = computed(() => room.board.made.at(-1));

watch(() => offered.value?.id, action.clear);
</script>

<template>
  <section v-if="room.own" aria-label="Your pick" class="panel flex flex-col gap-1 px-3 py-2">
    <!-- The height is the same on every turn, so that the list below does not move under a finger. -->
    <div class="flex h-16 flex-col justify-center">
      <template v-if="offered">
        <h2 class="text-xs font-semibold text-muted">{{ queued ? "First in your queue" : "The computer suggests" }}</h2>
        <div class="flex items-center gap-2">
          <PlayerButton :card="offered" @click="room.shownPlayer = offered" />
          <button v-if="room.isAuction" class="button primary" @click="room.shownPlayer = offered">Nominate</button>
          <button v-else class="button primary" :aria-disabled="action.isBusy" @click="pick(offered)">Draft him</button>
        </div>
      </template>
      <p v-else-if="room.ownTurn">Choose a player from the list.</p>
      <template v-else-if="lastPick">
        <h2 class="truncate text-xs font-semibold text-muted">
          Pick {{ lastPick.number }}: {{ room.teamById(lastPick.teamId)?.name }}
        </h2>
        <div class="flex"><PlayerButton :card="lastPick.player" @click="room.shownPlayer = lastPick.player" /></div>
      </template>
      <p v-else>No pick has been made yet.</p>
    </div>
    <ProblemList :problems="action.problems" />
    <div class="border-t border-line pt-2">
      <NeedsLine :standing="room.own" />
      <AutopilotLink :team="room.own.team" />
    </div>
  </section>
</template>
