<script setup lang="ts">
// Leads a GM to their lineups, and lets a commissioner open the season.
import AutopilotNotice from "./AutopilotNotice.vue";
import NextStep from "./NextStep.vue";
import OpenSeasonButton from "./OpenSeasonButton.vue";

defineProps<{ leagueId: string; teamId: string; isCommissioner: boolean; isAutopilot: boolean }>();
</script>

<template>
  <NextStep title="The rosters are set">
    <p>
      Your team has a lineup and a rotation, which you can change at any time.
      {{ isCommissioner ? "Open the season when everyone is ready." : "The commissioner opens the season." }}
    </p>
    <OpenSeasonButton v-if="isCommissioner" :league-id />
    <RouterLink :to="`/rosters/${teamId}`" class="button" :class="{ primary: !isCommissioner }"
      >Look over your roster</RouterLink
    >
    <AutopilotNotice v-if="isAutopilot" :team-id />
  </NextStep>
</template>
