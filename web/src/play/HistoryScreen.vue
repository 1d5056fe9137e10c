<script setup lang="ts">
// Lists the active team's finished games.
import { TeamGamesDocument } from "#graphql";
import { useTeam } from "@/account/viewer";
import { usePages } from "@/api/queries";
import GameList from "./GameList.vue";

const team = useTeam();
const games = usePages(
  TeamGamesDocument,
  () => ({ teamId: team.id, status: "COMPLETED" as const }),
  (data) => data.team?.games,
);
</script>

<template>
  <div class="mx-auto flex w-full max-w-2xl flex-col gap-4">
    <h1 class="title">History</h1>
    <GameList :of="games" empty="Your finished games will be here, each with its box score and replay." />
  </div>
</template>
