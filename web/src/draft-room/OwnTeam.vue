<script setup lang="ts">
// Shows the viewer's queue, and the players that their team has so far.
import { computed } from "vue";
import type { DraftRoomFragment } from "#graphql";
import PointsMeter from "@/decks/PointsMeter.vue";
import AutopilotSwitch from "@/franchise/AutopilotSwitch.vue";
import { mainPosition } from "@/franchise/names";
import PlayerButton from "@/franchise/PlayerButton.vue";
import { useSite } from "@/league/store";
import EmptyState from "@/ui/EmptyState.vue";
import RankedList from "@/ui/RankedList.vue";
import { useRoom } from "./room";

defineProps<{ standing: DraftRoomFragment["teams"][number] }>();
const room = useRoom();
const deckRules = useSite().leagueById(room.draft.league.id)?.deckRules;
const players = computed(() =>
  room.ownPlayers.toSorted(
    (one, other) => Number(!!one.pitcher) - Number(!!other.pitcher) || other.points - one.points,
  ),
);
</script>

<template>
  <section class="flex flex-col gap-2">
    <h2 class="heading">Your queue</h2>
    <RankedList
      v-if="room.queue.players.length"
      v-slot="{ item }"
      label="Your queue"
      :items="room.queue.players"
      :name-of="({ name }) => name"
      can-remove
      @change="room.queue.replace"
    >
      <PlayerButton :card="item" @click="room.shownPlayer = item" />
    </RankedList>
    <EmptyState v-else text="Star a player to queue him." />
    <p class="note">Only you can see it. If your time runs out, you get the first of them who fits.</p>
  </section>
  <section class="flex flex-col gap-2">
    <h2 class="heading">Your players ({{ players.length }})</h2>
    <PointsMeter v-if="deckRules" :rules="deckRules" :points="standing.points" />
    <ul v-if="players.length" aria-label="Your players" class="rows">
      <li v-for="player in players" :key="player.id" class="row min-h-0 gap-1 py-1">
        <b class="w-7 shrink-0 text-sm">{{ mainPosition(player) }}</b>
        <PlayerButton :card="player" @click="room.shownPlayer = player" />
      </li>
    </ul>
    <p class="note">The cap counts your best active roster. A player whom that leaves in reserve costs nothing.</p>
  </section>
  <AutopilotSwitch v-if="room.draft.status === 'PENDING'" :team="standing.team" />
</template>
