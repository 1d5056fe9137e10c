<script setup lang="ts">
// Lists a league's live games, and lets a commissioner step into any game by its id.
import { computed, ref } from "vue";
import { type LeagueFragment, LiveGamesDocument } from "#graphql";
import { usePages } from "@/api/queries";
import GameList from "@/play/GameList.vue";
import TextField from "@/ui/TextField.vue";
import GameControls from "./GameControls.vue";

const { league } = defineProps<{ league: LeagueFragment }>();
const typed = ref("");
const gameId = computed(() => /\/games\/([^/#?\s]+)/.exec(typed.value)?.[1] ?? typed.value.trim());
const games = usePages(
  LiveGamesDocument,
  () => ({ leagueId: league.id }),
  (data) => data.liveGames,
);
</script>

<template>
  <div class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:gap-8">
    <div class="flex flex-col gap-4">
      <section class="panel flex flex-col gap-3">
        <h2 class="heading">Step into a game</h2>
        <TextField
          v-model="typed"
          label="The game's id or link"
          hint="Use this for a private game, which you cannot open. For a public game, press “As commissioner” on its page."
          autocapitalize="none"
          autocomplete="off"
        />
        <GameControls v-if="gameId" :key="gameId" :game-id />
      </section>
      <RouterLink :to="`/desk/${league.slug}/carry-over`" class="button">Carry over an unfinished game</RouterLink>
    </div>
    <GameList :of="games" title="On now" empty="No public game is being played right now." />
  </div>
</template>
