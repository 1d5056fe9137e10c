<script setup lang="ts">
// Shows one table of the standings: a division, the race for the wild cards, or a whole season.
import { computed } from "vue";
import type { CompetitionFragment } from "#graphql";
import { useViewer } from "@/account/viewer";
import { formatAverage, signed } from "@/format";
import { teamPath } from "@/site/links";
import SmallBadge from "@/site/SmallBadge.vue";
import { TIE_BREAKS } from "./names";
import { oddsColumns } from "./odds";
import OddsCell from "./OddsCell.vue";
import { type StandingLine, formatStreak, gamesBehind } from "./standings";

/** A narrow table leaves out the later columns, and has the streak and the last ten under the team's name. */
const COLUMNS = [
  { name: "W", title: "Wins", shown: "" },
  { name: "L", title: "Losses", shown: "" },
  { name: "Pct", title: "Share won", shown: "@max-[26rem]:hidden" },
  { name: "GB", title: "Games behind", shown: "" },
  { name: "RD", title: "Run difference", shown: "@max-[29rem]:hidden" },
  { name: "RS", title: "Runs scored", shown: "@max-[46rem]:hidden" },
  { name: "L10", title: "Last ten games", shown: "@max-[38rem]:hidden" },
  { name: "Strk", title: "Streak", shown: "@max-[38rem]:hidden" },
];

const {
  lines,
  season,
  pace = undefined,
} = defineProps<{
  title: string;
  lines: StandingLine[];
  /** A line is drawn under this many teams, which would reach the playoffs. */
  places?: number;
  /** Games behind are counted from this team, if not from the first. */
  pace?: StandingLine;
  season: Pick<CompetitionFragment, "status" | "playoffTeams">;
}>();
const viewer = useViewer();
const races = computed(() => oddsColumns(season, lines));
const lastTen = (line: StandingLine): string => `${line.lastTenWins}–${line.lastTenLosses}`;

function figuresOf(line: StandingLine): (string | number)[] {
  const behind = gamesBehind(line, pace ?? lines[0] ?? line);
  return [
    line.wins,
    line.losses,
    formatAverage(line.percentage),
    behind < 0 ? signed(-behind) : behind || "–",
    signed(line.runsFor - line.runsAgainst),
    line.runsFor,
    lastTen(line),
    formatStreak(line.streak),
  ];
}
</script>

<template>
  <div class="panel @container px-2 py-1">
    <table :aria-label="title" class="stats">
      <thead>
        <tr>
          <th scope="col" class="heading max-w-0 truncate text-base! text-ink!">{{ title }}</th>
          <th
            v-for="column in COLUMNS"
            :key="column.name"
            scope="col"
            class="w-7 @[32rem]:w-9 @[43.5rem]:w-11"
            :class="column.shown"
          >
            <abbr :title="column.title" class="no-underline">{{ column.name }}</abbr>
          </th>
          <th
            v-for="({ name, title: meaning }, index) in races"
            :key="name"
            scope="col"
            class="w-14"
            :class="{ '@max-[34rem]:hidden': index }"
          >
            <abbr :title="meaning" class="no-underline">{{ name }}</abbr>
          </th>
        </tr>
      </thead>
      <tbody>
        <tr
          v-for="(line, index) in lines"
          :key="line.team.id"
          :class="{ 'bg-highlight/60': viewer.manages(line.team.id), 'border-b-2 border-b-ink': index + 1 === places }"
        >
          <th scope="row" class="max-w-0 py-0">
            <RouterLink :to="teamPath(line.team.id)" class="flex min-h-11 items-center gap-2 py-1">
              <span class="text-muted tabular-nums">{{ index + 1 }}</span>
              <span class="@max-[21rem]:hidden"><SmallBadge :team="line.team" /></span>
              <span class="min-w-0 leading-tight">
                <b class="block wrap-anywhere">{{ line.team.name }}</b>
                <span v-if="line.wins + line.losses" class="flex flex-wrap gap-x-2 text-xs font-normal text-muted">
                  <b v-if="line.hasClinched" class="text-good">Clinched</b>
                  <b v-else-if="line.isEliminated" class="text-bad">Out</b>
                  <span v-if="line.magicNumber">Magic number {{ line.magicNumber }}</span>
                  <span class="@[38rem]:hidden">{{ formatStreak(line.streak) }}, last ten {{ lastTen(line) }}</span>
                  <span v-if="line.tieBreak && !line.division">tie broken by {{ TIE_BREAKS[line.tieBreak] }}</span>
                </span>
              </span>
            </RouterLink>
          </th>
          <td
            v-for="(figure, column) in figuresOf(line)"
            :key="column"
            class="whitespace-nowrap"
            :class="COLUMNS[column]?.shown"
          >
            {{ figure }}
          </td>
          <td v-for="({ race }, column) in races" :key="race" :class="{ '@max-[34rem]:hidden': column }">
            <OddsCell :line :race />
          </td>
        </tr>
      </tbody>
    </table>
  </div>
</template>
