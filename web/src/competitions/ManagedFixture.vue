<script setup lang="ts">
// Shows one scheduled game, with a commissioner's button beside it.
import { Gavel } from "@lucide/vue";
import type { CompetitionFragment, FixtureFragment } from "#graphql";
import { useViewer } from "@/account/viewer";
import FixtureRow from "./FixtureRow.vue";

defineProps<{ fixture: FixtureFragment; competition: CompetitionFragment }>();
defineEmits<{ manage: [] }>();
const viewer = useViewer();
</script>

<template>
  <div class="flex items-center">
    <FixtureRow :fixture :competition />
    <button
      v-if="viewer.isCommissionerOf(competition.league.id) && competition.status !== 'CANCELLED'"
      class="button plain"
      :aria-label="`Manage ${fixture.awayTeam.name} at ${fixture.homeTeam.name}`"
      @click="$emit('manage')"
    >
      <Gavel class="size-5" />
    </button>
  </div>
</template>
