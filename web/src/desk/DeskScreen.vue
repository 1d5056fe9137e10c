<script setup lang="ts">
// Shows the tabs of the commissioner's desk, and the page that is picked.
import { type Component, computed } from "vue";
import type { LeagueKind } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useSite } from "@/league/store";
import { usePageSubject } from "@/league/subject";
import EmptyState from "@/ui/EmptyState.vue";
import PageTabs from "@/ui/PageTabs.vue";
import DiscordPart from "./discord/DiscordPart.vue";
import DisputesPart from "./DisputesPart.vue";
import CarryOverPart from "./games/CarryOverPart.vue";
import GamesPart from "./games/GamesPart.vue";
import ImportPart from "./imports/ImportPart.vue";
import LogPart from "./LogPart.vue";
import NewsPart from "./news/NewsPart.vue";
import PeoplePart from "./people/PeoplePart.vue";
import RulesPart from "./rules/RulesPart.vue";
import NewSeasonPart from "./seasons/NewSeasonPart.vue";
import SeasonsPart from "./seasons/SeasonsPart.vue";
import ServicePart from "./ServicePart.vue";
import DivisionsPart from "./teams/DivisionsPart.vue";
import TeamsPart from "./teams/TeamsPart.vue";
import TradesPart from "./trades/TradesPart.vue";
import WebhooksPart from "./webhooks/WebhooksPart.vue";

interface Part {
  /** This is the last part of the page's path. */
  path: string;
  page: Component;
  tab?: string;
  /** A page with no tab of its own is under the tab with this path. */
  under?: string;
  only?: LeagueKind;
}

const PARTS: Part[] = [
  { path: "", page: SeasonsPart, tab: "Seasons" },
  { path: "new-season", page: NewSeasonPart, under: "" },
  { path: "news", page: NewsPart, tab: "News" },
  { path: "rules", page: RulesPart, tab: "Rules" },
  { path: "people", page: PeoplePart, tab: "People" },
  { path: "teams", page: TeamsPart, tab: "Teams" },
  { path: "divisions", page: DivisionsPart, under: "teams" },
  { path: "trades", page: TradesPart, tab: "Trades" },
  { path: "import", page: ImportPart, tab: "Import" },
  { path: "games", page: GamesPart, tab: "Games" },
  { path: "carry-over", page: CarryOverPart, under: "games" },
  { path: "disputes", page: DisputesPart, tab: "Disputes" },
  { path: "service", page: ServicePart, tab: "Service", only: "COLLECTING" },
  { path: "discord", page: DiscordPart, tab: "Discord" },
  { path: "webhooks", page: WebhooksPart, tab: "Webhooks" },
  { path: "log", page: LogPart, tab: "Log" },
];

const { slug, part = "" } = defineProps<{ slug: string; part?: string }>();
const site = useSite();
const viewer = useViewer();
const league = computed(() => site.leagueBySlug(slug));
const parts = computed(() => PARTS.filter(({ only }) => !only || only === league.value?.kind));
const shown = computed(() => parts.value.find(({ path }) => path === part));
const tabs = computed(() =>
  parts.value.flatMap(({ path, tab }) => {
    if (!tab) return [];
    const to = path ? `/desk/${slug}/${path}` : `/desk/${slug}`;
    return [{ label: tab, to, isCurrent: path === (shown.value?.under ?? part) }];
  }),
);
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
    <PageTabs label="Desk" :tabs class="*:min-w-[22%] md:*:min-w-11" />
    <component :is="shown.page" v-if="shown" :league />
    <EmptyState v-else text="The desk has no such page." />
  </template>
</template>
