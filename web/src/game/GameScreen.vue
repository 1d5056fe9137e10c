<script setup lang="ts">
import { computed, watch } from "vue";
import { useRoute } from "vue-router";
import { useViewer } from "@/account/viewer";
import { errorCode } from "@/api/errors";
import { userId } from "@/api/tokens";
import { useReadOnSight } from "@/inbox/read";
import { usePageSubject } from "@/league/subject";
import GameLobby from "@/lobby/GameLobby.vue";
import { fromFragment } from "@/router";
import AppShell from "@/shell/AppShell.vue";
import EmptyState from "@/ui/EmptyState.vue";
import LoadState from "@/ui/LoadState.vue";
import { noteCommitment } from "./dice/commitments";
import { useFeed } from "./feed";
import GameTable from "./GameTable.vue";

const { id } = defineProps<{ id: string }>();
const route = useRoute();
const viewer = useViewer();
const address = { id, shareCode: fromFragment(route, "share") };
const feed = useFeed(address);
const { game, load } = feed;
const isPrivate = computed(() => load.error && ["FORBIDDEN", "UNAUTHENTICATED"].includes(`${errorCode(load.error)}`));

watch(
  () => game.value?.dice,
  (dice) => dice && !dice.seed && noteCommitment(id, dice.commitment),
);
useReadOnSight(id);
usePageSubject(() => ({
  leagueId: game.value?.league.id,
  teamId: [game.value?.home.team?.id, game.value?.away.team?.id].find(viewer.manages),
}));
</script>

<template>
  <GameTable v-if="game?.startedAt" :address :feed :first="game" />
  <AppShell v-else>
    <GameLobby v-if="game" :game :address :skew-ms="feed.skewMs.value" @changed="feed.offer" />
    <template v-else>
      <h1 class="title">Game</h1>
      <EmptyState v-if="isPrivate" text="This game is private. To watch it, ask one of its managers for the link.">
        <RouterLink v-if="!userId" :to="{ path: '/sign-in', query: { next: route.fullPath } }" class="button"
          >Sign in</RouterLink
        >
      </EmptyState>
      <LoadState v-else :of="load" empty="There is no such game." />
    </template>
  </AppShell>
</template>
