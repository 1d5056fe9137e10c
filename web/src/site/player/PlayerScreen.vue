<script setup lang="ts">
// Shows a player: his card, who owns him, and all that he has done in one league.
import { computed } from "vue";
import { OlderGameLinesDocument, PlayerPageDocument } from "#graphql";
import { useLoad } from "@/api/queries";
import EmptyState from "@/ui/EmptyState.vue";
import LoadState from "@/ui/LoadState.vue";
import SectionTabs from "@/ui/SectionTabs.vue";
import { useGrowingList } from "../growing-list";
import InlineSelect from "../InlineSelect.vue";
import MoreButton from "../MoreButton.vue";
import { useShownLeague } from "../shown-league";
import SiteSection from "../SiteSection.vue";
import SplitTable from "../tables/SplitTable.vue";
import { useUrlChoice } from "../url-choice";
import BestGames from "./BestGames.vue";
import GameLog from "./GameLog.vue";
import PlayerHeader from "./PlayerHeader.vue";
import PlayerScouting from "./PlayerScouting.vue";
import RealSeason from "./RealSeason.vue";
import SeasonLines from "./SeasonLines.vue";

const { id } = defineProps<{ id: string }>();
const league = useShownLeague();
const season = useUrlChoice("season");
const variables = () => ({
  slug: league.value.slug,
  id,
  filter: season.value ? { competitionId: season.value } : undefined,
});
const load = useLoad(PlayerPageDocument, variables);
const player = computed(() => load.data?.league?.player);
const isPitcher = computed(() => !!player.value?.template.pitcher);
const gameLog = useGrowingList(
  () => player.value?.gameLog,
  OlderGameLinesDocument,
  variables,
  (data) => data.league?.player?.gameLog,
);

const seasonChoices = computed(() => {
  const played = player.value?.seasons.flatMap(({ competition }) => competition ?? []) ?? [];
  const names = new Map(played.toReversed().map((competition) => [competition.id, competition.name]));
  return [{ value: "", label: "Career" }, ...[...names].map(([value, label]) => ({ value, label }))];
});
const period = computed(() => seasonChoices.value.find(({ value }) => value === season.value)?.label);
</script>

<template>
  <SectionTabs section="league" under="/players" />
  <h1 v-if="!player" class="sr-only">Player</h1>
  <LoadState :of="load" :empty="!player && 'There is no such player.'">
    <div v-if="player" class="grid grid-cols-1 items-start gap-x-5 gap-y-3 lg:grid-cols-[17rem_1fr]">
      <PlayerHeader :player :league class="lg:col-span-2" />
      <template v-if="player.career.games">
        <SeasonLines :player class="lg:col-span-2" />
        <PlayerScouting :player class="lg:col-span-2" />
        <div class="flex flex-col gap-3">
          <RealSeason :player />
          <BestGames v-if="player.bestGames.length" :games="player.bestGames" :period :is-pitcher />
        </div>
        <div class="flex flex-col gap-3">
          <SiteSection title="Game log">
            <template #aside>
              <InlineSelect
                v-if="seasonChoices.length > 1"
                v-model="season"
                label="Season of the game log, best games and splits"
                :options="seasonChoices"
              />
            </template>
            <GameLog v-if="gameLog.items.length" :games="gameLog.items" :is-pitcher />
            <EmptyState v-else text="He played no game in that season." />
            <MoreButton :of="gameLog" label="Earlier games" />
          </SiteSection>
          <SiteSection title="Splits"
            ><template #aside
              ><p class="note truncate">{{ period }}</p></template
            ><SplitTable :splits="player.splits" :is-pitching="isPitcher"
          /></SiteSection>
        </div>
      </template>
      <template v-else>
        <PlayerScouting :player class="lg:col-span-2" />
        <RealSeason :player />
        <SiteSection title="Games" :class="{ 'lg:col-span-2': !player.template.realSeason }">
          <EmptyState :text="`He has yet to play in ${league.name}. His lines appear here after his first game.`" />
        </SiteSection>
      </template>
    </div>
  </LoadState>
</template>
