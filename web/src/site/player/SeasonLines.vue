<script setup lang="ts">
// Shows a player's line in each season, for the team that he played for then, over his career's.
import { computed } from "vue";
import type { PlayerProfileFragment } from "#graphql";
import { teamPath } from "../links";
import SiteSection from "../SiteSection.vue";
import { BATTING_LINE, type Column, PITCHING_LINE } from "../tables/columns";
import NameCell from "../tables/NameCell.vue";
import StatTable from "../tables/StatTable.vue";

type Season = PlayerProfileFragment["seasons"][number];

const { player } = defineProps<{ player: PlayerProfileFragment }>();
const columns = computed<Column<Season["stats"]>[]>(() => (player.template.pitcher ? PITCHING_LINE : BATTING_LINE));
const rows = computed(() => player.seasons.map((season, index) => ({ ...season, id: `${index}` })));

function nameOf({ competition, isPlayoff, year }: Season): string {
  if (!competition) return `${year}, other games`;
  return isPlayoff ? `${competition.name} playoffs` : competition.name;
}

function pathOf({ competition, team }: Season): string | undefined {
  if (!team) return competition ? `/competitions/${competition.id}` : undefined;
  return competition ? `${teamPath(team.id)}?season=${competition.id}` : teamPath(team.id);
}
</script>

<template>
  <SiteSection title="By season">
    <StatTable
      v-slot="{ row }"
      label="By season"
      name-heading="Season"
      :columns
      :rows
      :total="{ label: 'Career', stats: player.career }"
    >
      <NameCell :to="pathOf(row)" :name="nameOf(row)" :note="row.team?.name" />
    </StatTable>
  </SiteSection>
</template>
