<script setup lang="ts">
// Lays out a league's scores, standings, leaders and news.
import { Megaphone } from "@lucide/vue";
import { computed } from "vue";
import type { LeagueFragment } from "#graphql";
import { useViewer } from "@/account/viewer";
import ChampionBanner from "@/competitions/ChampionBanner.vue";
import TransactionRow from "@/moves/TransactionRow.vue";
import { useNavigation } from "@/shell/navigation";
import EmptyState from "@/ui/EmptyState.vue";
import LoadState from "@/ui/LoadState.vue";
import LeagueSwitch from "../LeagueSwitch.vue";
import MoreButton from "../MoreButton.vue";
import ResultsByDay from "../scores/ResultsByDay.vue";
import SiteSection from "../SiteSection.vue";
import { useFrontPage } from "./front-page";
import FrontStandings from "./FrontStandings.vue";
import LeaderBoxes from "./LeaderBoxes.vue";
import LiveStrip from "./LiveStrip.vue";
import RatingList from "./RatingList.vue";
import StoryList from "./StoryList.vue";

const { league } = defineProps<{ league: LeagueFragment }>();
const { inLeague } = useNavigation();
const viewer = useViewer();
const page = useFrontPage(league);
const season = computed(() => page.league?.currentSeason);
const stories = computed(() => [...(page.league?.pinned.nodes ?? []), ...page.news.items]);
const moves = computed(() => page.league?.franchise?.transactions.edges);

const progress = computed(() => {
  if (!season.value) return "";
  const { name, status, upcoming, scheduleRounds } = season.value;
  const round = upcoming.nodes[0]?.round;
  if (status !== "ACTIVE") return `${name} · finished`;
  if (!round) return `${name} · playoffs`;
  return `${name} · ${league.kind === "FRANCHISE" ? "week" : "round"} ${round} of ${scheduleRounds}`;
});
</script>

<template>
  <!-- Whoever is signed in has the notice over every screen already. -->
  <p
    v-if="page.notice && !viewer.user"
    role="note"
    aria-label="Notice"
    class="panel flex items-center gap-3 bg-warn-wash py-3 text-sm"
  >
    <Megaphone class="size-5 shrink-0" />{{ page.notice.text }}
  </p>
  <div class="flex items-center justify-between gap-3">
    <div class="flex min-w-0 flex-wrap items-baseline gap-x-4">
      <p class="title max-sm:sr-only">{{ league.name }}</p>
      <p class="note font-semibold">{{ progress }}</p>
    </div>
    <LeagueSwitch :slug="league.slug" />
  </div>
  <LoadState :of="page.load" :empty="!page.league && 'There is no such league.'">
    <template v-if="page.league">
      <LiveStrip :games="page.liveGames" />
      <ChampionBanner v-if="season?.champion" :team="season.champion" />
      <div
        class="grid grid-cols-1 items-start gap-x-5 gap-y-3 md:grid-cols-2 xl:grid-cols-[19rem_1fr_21rem] xl:grid-rows-[auto_1fr]"
      >
        <SiteSection title="News" class="xl:col-start-3 xl:row-start-1">
          <StoryList v-if="stories.length" :stories has-lead />
          <EmptyState v-else text="Walk-offs, streaks, trades and the commissioner's posts appear here." />
          <MoreButton :of="page.news" label="More news" />
        </SiteSection>
        <SiteSection title="Results" class="max-md:order-1 xl:col-start-1 xl:row-span-2 xl:row-start-1">
          <template #aside>
            <RouterLink :to="{ path: '/stats', query: { league: league.slug, table: 'games' } }" class="link text-sm"
              >Search games</RouterLink
            >
          </template>
          <ResultsByDay v-if="page.results.items.length" :games="page.results.items" />
          <EmptyState v-else text="No game has been finished yet." />
          <MoreButton :of="page.results" label="More results" />
        </SiteSection>
        <div
          class="flex flex-col gap-3 max-md:contents md:col-span-2 xl:col-span-1 xl:col-start-2 xl:row-span-2 xl:row-start-1"
        >
          <FrontStandings v-if="season" :season />
          <RatingList v-else-if="page.league.teamsByRating" :teams="page.league.teamsByRating.nodes" />
          <SiteSection v-else title="Standings">
            <EmptyState text="The standings begin with the first season, after the draft.">
              <RouterLink :to="inLeague('/competitions')" class="button">See how far the year has got</RouterLink>
            </EmptyState>
          </SiteSection>
          <LeaderBoxes :lists="page.league.leaders" class="max-md:order-2" :slug="league.slug" />
        </div>
        <SiteSection
          v-if="moves"
          title="Transactions"
          class="max-md:order-3 md:col-span-2 xl:col-span-1 xl:col-start-3"
        >
          <template #aside
            ><RouterLink :to="inLeague('/transactions')" class="link text-sm">All transactions</RouterLink></template
          >
          <ul v-if="moves.length" class="rows text-sm">
            <li v-for="{ cursor, node } in moves" :key="cursor"><TransactionRow :move="node" /></li>
          </ul>
          <EmptyState v-else text="No player has moved yet." />
        </SiteSection>
      </div>
    </template>
  </LoadState>
</template>
