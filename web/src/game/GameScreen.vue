<script setup lang="ts">
// Shows a game's lobby until it starts, and then the game.
import { computed, defineAsyncComponent, watch } from "vue";
import { useRoute } from "vue-router";
import { useViewer } from "@/account/viewer";
import { errorCode } from "@/api/errors";
import { userId } from "@/api/tokens";
import { useMarkReadWhileShown } from "@/inbox/read";
import { usePageSubject } from "@/league/subject";
import { fromFragment, signInAndReturn } from "@/router";
import AppShell from "@/shell/AppShell.vue";
import EmptyState from "@/ui/EmptyState.vue";
import LoadState from "@/ui/LoadState.vue";
import { noteCommitment } from "./dice/commitments";
import { useFeed } from "./feed";
import StartedGame from "./StartedGame.vue";

const GameLobby = defineAsyncComponent(() => import("@/lobby/GameLobby.vue"));
const NextGameButton = defineAsyncComponent(() => import("@/play/NextGameButton.vue"));

const { id } = defineProps<{ id: string }>();
const route = useRoute();
const viewer = useViewer();
const address = { id, shareCode: fromFragment(route, "share") };
const feed = useFeed(address);
const { game, load } = feed;
const isPrivate = computed(() => load.error && ["FORBIDDEN", "UNAUTHENTICATED"].includes(`${errorCode(load.error)}`));

watch(
  () => game.value?.dice,
  (dice) => {
    if (dice && !dice.seed) noteCommitment(id, dice.commitment);
  },
);
useMarkReadWhileShown(id);
usePageSubject(() => ({
  leagueId: game.value?.league.id,
  teamId: [game.value?.home.team?.id, game.value?.away.team?.id].find(viewer.manages),
}));
</script>

<template>
  <StartedGame v-if="game?.startedAt" :address :feed :first="game" />
  <AppShell v-else>
    <template v-if="game">
      <!-- It shows even if this lobby waits, since a challenge that is left for later must not end the round. -->
      <NextGameButton v-if="game.viewerSide" :game-id="id" class="md:self-end" />
      <GameLobby :game :address :skew-ms="feed.skewMs.value" @changed="feed.takeState" />
    </template>
    <template v-else>
      <h1 class="title">Game</h1>
      <EmptyState v-if="isPrivate" text="This game is private. To watch it, ask one of its managers for the link.">
        <RouterLink v-if="!userId" :to="signInAndReturn(route)" class="button">Sign in</RouterLink>
      </EmptyState>
      <LoadState v-else :of="load" empty="There is no such game." />
    </template>
  </AppShell>
</template>
