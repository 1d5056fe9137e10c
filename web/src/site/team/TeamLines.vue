<script setup lang="ts">
// Shows the line of each man who played for a team.
import { computed } from "vue";
import type { TeamPlayerFragment, TeamSummaryFragment } from "#graphql";
import { enumLabel } from "@/format";
import { mainPosition } from "@/franchise/names";
import EmptyState from "@/ui/EmptyState.vue";
import { usePlayerPath } from "../shown-league";
import SiteSection from "../SiteSection.vue";
import { BATTING_LINE, type Column, PITCHING_LINE } from "../tables/columns";
import NameCell from "../tables/NameCell.vue";
import StatTable from "../tables/StatTable.vue";
import { ALL_TIME } from "../url-choice";

const { summary, teamId } = defineProps<{ summary: TeamSummaryFragment; teamId: string; slug: string }>();
const pathOfPlayer = usePlayerPath();
const players = computed(() =>
  summary.players.map((player) => ({ ...player, id: (player.card ?? player.template).id })),
);
/** Only a franchise's present roster has statuses, and there a man without one has gone. */
const isPresentRoster = computed(() => summary.players.some(({ status }) => status));

const tables = computed(() => {
  const hitters = players.value.filter(({ template }) => !template.pitcher);
  const pitchers = players.value.filter(({ template }) => template.pitcher);
  const all = [
    {
      title: "Batting",
      columns: BATTING_LINE as Column<TeamPlayerFragment["stats"]>[],
      rows: hitters.toSorted((one, other) => other.stats.batting.plateAppearances - one.stats.batting.plateAppearances),
    },
    {
      title: "Pitching",
      columns: PITCHING_LINE as Column<TeamPlayerFragment["stats"]>[],
      rows: pitchers.toSorted((one, other) => other.stats.pitching.outs - one.stats.pitching.outs),
    },
  ];
  return all.filter(({ rows }) => rows.length);
});

function noteOn({ template, status }: TeamPlayerFragment): string {
  const position = mainPosition(template);
  if (!isPresentRoster.value || status === "ACTIVE") return position;
  return `${position} · ${status ? enumLabel(status) : "Has left"}`;
}

function statsQuery(title: string) {
  return { table: title.toLowerCase(), season: summary.competition?.id ?? ALL_TIME, team: teamId, everyone: "true" };
}
</script>

<template>
  <SiteSection v-for="{ title, columns, rows } in tables" :key="title" :title>
    <template #aside>
      <RouterLink :to="{ path: '/stats', query: { league: slug, ...statsQuery(title) } }" class="link text-sm"
        >Sort and export</RouterLink
      >
    </template>
    <StatTable
      v-slot="{ row }"
      :label="title"
      name-heading="Player"
      :columns
      :rows
      :total="{ label: 'Team', stats: summary.stats }"
    >
      <NameCell :to="pathOfPlayer(row.id)" :name="row.template.name" :note="noteOn(row)" />
    </StatTable>
  </SiteSection>
  <SiteSection v-if="!tables.length" title="Players">
    <EmptyState text="Each man's line appears here once he has played for the team." />
  </SiteSection>
</template>
