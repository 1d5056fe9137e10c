<script setup lang="ts">
// Shows the tabs of the commissioner's desk, and the page that is picked.
import { type Component, computed } from "vue";
import { useViewer } from "@/account/viewer";
import { useSite } from "@/league/store";
import { usePageSubject } from "@/league/subject";
import EmptyState from "@/ui/EmptyState.vue";
import DisputesPart from "./DisputesPart.vue";
import CarryOverPart from "./games/CarryOverPart.vue";
import GamesPart from "./games/GamesPart.vue";
import ImportPart from "./imports/ImportPart.vue";
import LogPart from "./LogPart.vue";
import RulesPart from "./rules/RulesPart.vue";
import NewSeasonPart from "./seasons/NewSeasonPart.vue";
import SeasonsPart from "./seasons/SeasonsPart.vue";
import ServicePart from "./ServicePart.vue";
import TeamsPart from "./teams/TeamsPart.vue";
import TradesPart from "./trades/TradesPart.vue";

const TABS = {
  "": "Seasons",
  rules: "Rules",
  teams: "Teams",
  trades: "Trades",
  import: "Import",
  games: "Games",
  disputes: "Disputes",
  service: "Service",
  log: "Log",
};
/** The last part of the path picks the page. `under` names the tab of a page that has none of its own. */
const PARTS = new Map<string, { page: Component; under?: keyof typeof TABS }>([
  ["", { page: SeasonsPart }],
  ["new-season", { page: NewSeasonPart, under: "" }],
  ["rules", { page: RulesPart }],
  ["teams", { page: TeamsPart }],
  ["trades", { page: TradesPart }],
  ["import", { page: ImportPart }],
  ["games", { page: GamesPart }],
  ["carry-over", { page: CarryOverPart, under: "games" }],
  ["disputes", { page: DisputesPart }],
  ["service", { page: ServicePart }],
  ["log", { page: LogPart }],
]);

const { slug, part = "" } = defineProps<{ slug: string; part?: string }>();
const site = useSite();
const viewer = useViewer();
const league = computed(() => site.leagueBySlug(slug));
const shown = computed(() => PARTS.get(part));
usePageSubject(() => ({ leagueId: league.value?.id }));
</script>

<template>
  <h1 class="title">
    {{ league?.name }} <span class="text-muted max-sm:block max-sm:text-xl">Commissioner's desk</span>
  </h1>
  <EmptyState
    v-if="!league || !viewer.isCommissionerOf(league.id)"
    :text="league ? 'This desk is for the commissioners of the league.' : 'There is no such league.'"
  >
    <RouterLink to="/leagues" class="button">See the leagues</RouterLink>
  </EmptyState>
  <template v-else>
    <nav aria-label="Desk" class="grid grid-cols-3 gap-1 md:grid-cols-9">
      <RouterLink
        v-for="(label, path) in TABS"
        :key="path"
        :to="`/desk/${slug}${path && '/'}${path}`"
        :aria-current="path === (shown?.under ?? part) ? 'page' : undefined"
        class="button border-line px-1 aria-[current]:border-brand aria-[current]:bg-brand aria-[current]:text-white"
        >{{ label }}</RouterLink
      >
    </nav>
    <component :is="shown.page" v-if="shown" :league />
    <EmptyState v-else text="The desk has no such page." />
  </template>
</template>
