<script setup lang="ts">
// Shows every public game that a league has in play, the tensest first.
import { computed } from "vue";
import { type LeagueFragment, LeagueSituationsDocument, WatchPageDocument } from "#graphql";
import { useBurstRefresh } from "@/api/bursts";
import { useLoad } from "@/api/queries";
import { useNavigation } from "@/shell/navigation";
import LoadState from "@/ui/LoadState.vue";
import BaseMarks from "./BaseMarks.vue";
import LiveScoreCard from "./LiveScoreCard.vue";
import { useScoreboard } from "./scoreboard";

const FINAL_STAYS_MS = 10_000;

const { league } = defineProps<{ league: LeagueFragment }>();
const { inLeague } = useNavigation();
const load = useLoad(WatchPageDocument, () => ({ leagueId: league.id }));
const games = useScoreboard({
  leagueId: league.id,
  subscription: LeagueSituationsDocument,
  loaded: () => load.data?.scoreboard,
  onEnd: useBurstRefresh(["WatchPage"], FINAL_STAYS_MS),
});
const tensestFirst = computed(() => games.value.toSorted((one, other) => other.tension - one.tension));
</script>

<template>
  <LoadState :of="load" :empty="!games.length && 'No public game is being played right now.'">
    <template #empty><RouterLink :to="inLeague('/league')" class="button">See the latest results</RouterLink></template>
    <TransitionGroup
      tag="ol"
      aria-label="Games in play"
      move-class="transition-transform duration-500"
      class="grid grid-cols-1 gap-3 sm:grid-cols-[repeat(auto-fill,minmax(20rem,1fr))]"
    >
      <li v-for="game in tensestFirst" :key="game.id">
        <LiveScoreCard :game>
          <template #beside><BaseMarks :runners="game.runners" /></template>
          <span class="mt-1 flex h-7 items-end justify-between gap-3 border-t border-line text-xs text-muted">
            <span v-if="game.batter && game.pitcher" class="truncate"
              >{{ game.pitcher.name }} to {{ game.batter.name }}</span
            >
            <span v-if="game.status === 'ACTIVE'" class="ml-auto shrink-0 tabular-nums"
              >Tension {{ game.tension.toFixed(1) }}</span
            >
          </span>
        </LiveScoreCard>
      </li>
    </TransitionGroup>
    <p class="note">Tension is how much hangs on the turn at bat, where 1 is usual.</p>
  </LoadState>
</template>
