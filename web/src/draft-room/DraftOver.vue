<script setup lang="ts">
// Leads on from a draft that has just ended. An older draft needs no next step.
import { computed } from "vue";
import { useViewer } from "@/account/viewer";
import { useFranchiseYear } from "@/franchise/league";
import NextStep from "@/franchise/NextStep.vue";
import { useRoom } from "./room";

const room = useRoom();
const viewer = useViewer();
const year = useFranchiseYear(room.draft.league.slug);
const ownTeam = computed(() => viewer.teamIn(room.draft.league.id));
const isFresh = computed(() => year.franchise?.year === room.draft.year && year.franchise.phase === "PRESEASON");
</script>

<template>
  <NextStep v-if="ownTeam && isFresh" title="The draft is over">
    <div class="flex flex-col gap-2 sm:flex-row">
      <RouterLink to="/" class="button primary" @click="viewer.pickedTeamId = ownTeam.id">On to the season</RouterLink>
      <RouterLink :to="`/rosters/${ownTeam.id}`" class="button">Look over your roster</RouterLink>
    </div>
  </NextStep>
</template>
