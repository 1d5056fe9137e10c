<script setup lang="ts">
// Shows a season's standings by division, its wild cards, and how its ties are broken.
import { computed, ref } from "vue";
import type { CompetitionFragment } from "#graphql";
import { countOf } from "@/format";
import ViewTabs from "@/ui/ViewTabs.vue";
import { rememberForBack } from "@/visit";
import DivisionTable from "./DivisionTable.vue";
import { TIE_BREAKS } from "./names";
import { divisionsOf } from "./standings";

const { competition } = defineProps<{ competition: CompetitionFragment }>();
const divisions = computed(() => divisionsOf(competition.standings));
const wildCards = computed(() => (divisions.value.length ? competition.playoffTeams - divisions.value.length : 0));
const chasers = computed(() => competition.standings.filter(({ divisionPlace }) => divisionPlace > 1));

const view = rememberForBack("standings", ref("Divisions"));
const views = computed(() =>
  ["Divisions", ...(wildCards.value > 0 ? ["Wild cards"] : []), "Overall"].map((label) => ({ value: label, label })),
);

const playoffRule = computed(() => {
  const { playoffTeams } = competition;
  if (!playoffTeams) return "";
  if (!divisions.value.length) return `The top ${playoffTeams} reach the playoffs.`;
  if (wildCards.value < 0) return `The best ${playoffTeams} division winners reach the playoffs.`;
  return `The division winners${wildCards.value ? ` and ${countOf(wildCards.value, "wild card")}` : ""} reach the playoffs.`;
});
</script>

<template>
  <section class="flex flex-col gap-2">
    <h2 class="heading" :class="{ 'sr-only': !divisions.length }">Standings</h2>
    <DivisionTable
      v-if="!divisions.length"
      title="Standings"
      :lines="competition.standings"
      :places="competition.playoffTeams"
      :season="competition"
    />
    <template v-else>
      <ViewTabs v-model="view" label="Standings by" :options="views" />
      <template v-if="view === 'Divisions'">
        <DivisionTable v-for="[title, lines] in divisions" :key="title" :title :lines :season="competition" />
      </template>
      <DivisionTable
        v-else-if="view === 'Wild cards'"
        title="Wild cards"
        :lines="chasers"
        :places="wildCards"
        :pace="chasers[wildCards - 1]"
        :season="competition"
      />
      <DivisionTable v-else title="Overall" :lines="competition.standings" :season="competition" />
    </template>
    <p class="note">
      {{ playoffRule }} Odds come from simulating the rest of the season with each team's deck. GB is games behind, RD
      is runs scored less runs allowed, and L10 is the last ten games. A leader is sure of first place once its wins and
      its nearest rival's losses add up to its magic number. At the same share won, wins less losses come first. Ties
      are broken by {{ Object.values(TIE_BREAKS).join(", then ") }}.
    </p>
  </section>
</template>
