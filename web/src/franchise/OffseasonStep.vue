<script setup lang="ts">
// Leads a GM to their keepers, and lets a commissioner begin the next year.
import { computed } from "vue";
import type { FranchiseYearFragment, LeagueFragment, RosterFragment } from "#graphql";
import { countOf } from "@/format";
import NextStep from "./NextStep.vue";
import RollOverButton from "./RollOverButton.vue";

const { franchise, team } = defineProps<{
  league: LeagueFragment;
  franchise: FranchiseYearFragment;
  team: RosterFragment;
  isCommissioner: boolean;
}>();

const keepers = computed(() => {
  const { keepers: named, players = [] } = team.roster ?? {};
  return named && players.filter(({ card }) => named.some(({ id }) => id === card.id));
});
const names = computed(() => keepers.value?.map(({ card }) => card.template.name).join(", ") || "nobody");
const mustName = computed(() => franchise.keepers > 0 && !keepers.value);
</script>

<template>
  <NextStep :title="mustName ? 'Name your keepers' : `Ready for year ${franchise.year + 1}`">
    <p v-if="mustName">
      You may take {{ countOf(franchise.keepers, "player") }} into next year. If you name none, the computer chooses.
    </p>
    <p v-else>You are keeping {{ names }}.</p>
    <RouterLink
      v-if="franchise.keepers"
      :to="`/rosters/${team.id}/keepers`"
      class="button"
      :class="{ primary: mustName }"
      >{{ mustName ? "Name your keepers" : "Change your keepers" }}</RouterLink
    >
    <RollOverButton v-if="isCommissioner" :league :franchise :is-primary="!mustName" />
    <p v-else class="note">The commissioner begins the next year, which opens its draft.</p>
  </NextStep>
</template>
