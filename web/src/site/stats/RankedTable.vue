<script setup lang="ts" generic="Stats">
// Shows players or teams in the order of one column, a page at a time.
import { type LeaderNameFragment, type StatColumn, StatsPageDocument, type StatsPageQuery } from "#graphql";
import { describeTeams, identify } from "@/competitions/leaders";
import EmptyState from "@/ui/EmptyState.vue";
import { type ListPage, useGrowingList } from "../growing-list";
import { playerPath, teamPath } from "../links";
import MoreButton from "../MoreButton.vue";
import SmallBadge from "../SmallBadge.vue";
import type { Column } from "../tables/columns";
import NameCell from "../tables/NameCell.vue";
import StatTable from "../tables/StatTable.vue";
import { ALL_TIME } from "../url-choice";
import { type Choices, variablesOf } from "./choices";

const { slug, choices, firstPage, pick } = defineProps<{
  label: string;
  slug: string;
  choices: Choices;
  columns: Column<Stats>[];
  firstPage: ListPage<LeaderNameFragment & { stats: Stats }>;
  /** Finds this table in the reply for a later page. */
  pick: (data: StatsPageQuery) => ListPage<LeaderNameFragment & { stats: Stats }> | undefined;
}>();
defineEmits<{ sort: [StatColumn]; showEveryone: [] }>();

function withNames(page: typeof firstPage | undefined) {
  return page && { ...page, nodes: page.nodes.map((leader) => ({ ...leader, ...identify(leader) })) };
}

const list = useGrowingList(
  () => withNames(firstPage),
  StatsPageDocument,
  () => variablesOf(slug, choices),
  (data) => withNames(pick(data)),
);
</script>

<template>
  <StatTable
    v-if="list.items.length"
    v-slot="{ row }"
    :label
    :name-heading="choices.of === 'TEAM' ? 'Team' : 'Player'"
    :columns
    :rows="list.items"
    :sort="{ by: choices.sort, direction: choices.direction }"
    @sort="$emit('sort', $event)"
  >
    <NameCell
      :to="row.team ? teamPath(row.id) : playerPath(row.id, slug)"
      :name="row.name"
      :note="row.team ? undefined : describeTeams(row)"
    >
      <span class="min-w-4 text-xs text-muted">{{ row.rank }}</span>
      <span class="max-sm:hidden"><SmallBadge :team="row.team ?? row.playedFor.at(-1)" /></span>
    </NameCell>
  </StatTable>
  <EmptyState v-else-if="choices.everyone" text="Nobody has played in these games." />
  <EmptyState v-else text="Nobody qualifies in these games yet."
    ><button class="button" @click="$emit('showEveryone')">Show everyone</button></EmptyState
  >
  <MoreButton :of="list" label="Show more" />
  <p class="note">
    To qualify for a rate takes
    {{
      choices.season === ALL_TIME
        ? "27 plate appearances, or 27 outs on the mound"
        : "3.1 plate appearances, or one inning, for each of the team's games, and less if games are shorter than nine innings"
    }}. Only public games count. WPA is the wins that a man added beyond an average player.
  </p>
</template>
