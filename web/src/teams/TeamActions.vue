<script setup lang="ts">
// Offers what the viewer can do with a team: open its cards, challenge it or trade with it.
import { computed, ref } from "vue";
import type { OwnTeamFragment, TeamProfileFragment } from "#graphql";
import { useViewer } from "@/account/viewer";
import ChallengeSheet from "@/play/ChallengeSheet.vue";

/** `ownTeam` is the viewer's team that the header shows. */
const { team } = defineProps<{ team: TeamProfileFragment; ownTeam: OwnTeamFragment | undefined }>();
const viewer = useViewer();
const isChallenging = ref(false);
const isFranchise = computed(() => team.league.kind === "FRANCHISE");
</script>

<template>
  <RouterLink v-if="isFranchise" :to="`/rosters/${team.id}`" class="button primary">Roster</RouterLink>
  <template v-if="ownTeam && !team.isClosed">
    <!-- Challenges and offers come from the active team, which must be the one that the header shows. -->
    <button v-if="ownTeam.id !== viewer.team?.id" class="button" @click="viewer.pickedTeamId = ownTeam.id">
      Switch to {{ ownTeam.name }}{{ ownTeam.id === team.id ? "" : " to challenge or trade" }}
    </button>
    <template v-else-if="ownTeam.id === team.id">
      <RouterLink v-if="!isFranchise" to="/cards" class="button">Collection</RouterLink>
      <RouterLink v-if="!isFranchise" to="/packs" class="button">Packs</RouterLink>
      <RouterLink to="/ledger" class="button">Ledger</RouterLink>
    </template>
    <template v-else>
      <button v-if="!team.isAutopilot" class="button" :class="{ primary: !isFranchise }" @click="isChallenging = true">
        Challenge
      </button>
      <RouterLink :to="{ path: '/trades/new', query: { with: team.id } }" class="button">Propose a trade</RouterLink>
    </template>
  </template>
  <ChallengeSheet
    v-if="isChallenging"
    :against="{ id: team.id, name: team.distinctName }"
    @close="isChallenging = false"
  />
</template>
