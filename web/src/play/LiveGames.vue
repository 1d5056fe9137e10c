<script setup lang="ts">
// Lists the league's public games that are being played now.
import { LiveGamesDocument } from "#graphql";
import { poll, usePages } from "@/api/queries";
import { useLeague } from "@/league/store";
import GameList from "./GameList.vue";

const league = useLeague();
const games = usePages(
  LiveGamesDocument,
  () => ({ leagueId: league.id }),
  (data) => data.liveGames,
);
poll(games, 5);
</script>

<template>
  <GameList :of="games" title="On now" empty="No public game is being played right now." />
</template>
