<script setup lang="ts">
// Shows one side in a lobby: its team, its lineup and whether it is ready.
import { computed } from "vue";
import { type GameSideFragment, LobbyTeamDocument } from "#graphql";
import { useLoad } from "@/api/queries";
import CardLine from "@/cards/CardLine.vue";
import { POSITIONS } from "@/cards/printed";
import { enumLabel } from "@/format";

const { side, isScheduled } = defineProps<{ side: GameSideFragment; isScheduled: boolean }>();
const load = useLoad(LobbyTeamDocument, () => (side.team ? { teamId: side.team.id } : undefined));
const isBot = computed(() => !!side.team && !!load.data?.team?.isBot);
const starters = computed(() => {
  const { lineup = [], startingPitcher } = side.lobbyLineup ?? {};
  const isBatting = lineup.some(({ position }) => position === "PITCHER");
  return startingPitcher && !isBatting ? [...lineup, { card: startingPitcher, position: "PITCHER" as const }] : lineup;
});
/** The computer takes its seat as soon as the other side is ready. */
const isReady = computed(() => side.isReady || (isScheduled && !!side.team?.isAutopilot));
const readiness = computed(() => {
  if (isReady.value) return "Ready";
  if (side.hasAccepted) return "Not ready";
  return isScheduled ? "No deck" : "Invited";
});
</script>

<template>
  <section class="rows" :aria-label="enumLabel(side.side)">
    <div class="row">
      <div class="min-w-0 flex-1">
        <h2 class="heading truncate">{{ side.team ? side.name : "Open seat" }}</h2>
        <p class="note">
          {{ enumLabel(side.side) }}{{ side.team ? ` · rated ${side.team.rating}` : ""
          }}{{ side.team?.isAutopilot ? " · run by the computer" : "" }}{{ isBot ? " · played by a bot" : "" }}
        </p>
      </div>
      <span v-if="side.team" class="tag" :class="{ 'bg-good-fill text-white': isReady }">{{ readiness }}</span>
    </div>
    <ol v-if="starters.length" class="py-1">
      <li v-for="{ card, position } in starters" :key="card.id" class="flex items-center gap-2 px-3 py-1">
        <b class="w-6 shrink-0 text-sm">{{ POSITIONS[position] }}</b>
        <CardLine :card="card.template" :rarity="card.rarity" />
      </li>
    </ol>
  </section>
</template>
