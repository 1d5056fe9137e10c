<script setup lang="ts">
// Shows a season's standings, and how its ties are broken.
import type { CompetitionFragment } from "#graphql";
import { useViewer } from "@/account/viewer";
import { formatAverage, signed } from "@/format";
import { TIE_BREAKS } from "./names";

const COLUMNS = {
  W: "Wins",
  L: "Losses",
  Pct: "Share won",
  GB: "Games behind",
  RS: "Runs scored",
  RD: "Run difference",
};

defineProps<{ competition: CompetitionFragment }>();
const viewer = useViewer();
</script>

<template>
  <section class="flex flex-col gap-2">
    <h2 class="heading">Standings</h2>
    <div class="panel px-2 py-1">
      <table aria-label="Standings" class="stats">
        <thead>
          <tr>
            <th scope="col">Team</th>
            <th
              v-for="(title, name) in COLUMNS"
              :key="name"
              scope="col"
              class="w-7 lg:w-11"
              :class="{ 'max-[24rem]:hidden': name === 'GB' || name === 'RS' }"
            >
              <abbr :title class="no-underline">{{ name }}</abbr>
            </th>
          </tr>
        </thead>
        <tbody>
          <tr
            v-for="line in competition.standings"
            :key="line.team.id"
            :class="{
              'bg-accent/15': viewer.manages(line.team.id),
              'border-b-2 border-b-ink': line.place === competition.playoffTeams,
            }"
          >
            <th scope="row" class="max-w-0 py-0">
              <RouterLink :to="`/teams/${line.team.id}`" class="flex min-h-11 items-center gap-2">
                <span class="text-muted">{{ line.place }}</span>
                <span class="min-w-0 leading-tight *:block">
                  <b class="wrap-anywhere">{{ line.team.name }}</b>
                  <span v-if="line.tieBreak && line.wins + line.losses" class="text-xs font-normal text-muted"
                    >tie broken by {{ TIE_BREAKS[line.tieBreak] }}</span
                  >
                </span>
              </RouterLink>
            </th>
            <td>{{ line.wins }}</td>
            <td>{{ line.losses }}</td>
            <td>{{ formatAverage(line.percentage) }}</td>
            <td class="max-[24rem]:hidden">{{ line.gamesBehind || "–" }}</td>
            <td class="max-[24rem]:hidden">{{ line.runsFor }}</td>
            <td>{{ signed(line.runsFor - line.runsAgainst) }}</td>
          </tr>
        </tbody>
      </table>
    </div>
    <p class="note">
      <template v-if="competition.playoffTeams">The top {{ competition.playoffTeams }} reach the playoffs. </template>
      <span class="max-[24rem]:hidden">GB is games behind the leader, and RS is runs scored.</span> RD is runs scored
      less runs allowed. At the same share won, wins less losses come first. Ties are broken by
      {{ Object.values(TIE_BREAKS).join(", then ") }}.
    </p>
  </section>
</template>
