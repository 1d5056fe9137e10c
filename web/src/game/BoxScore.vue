<script setup lang="ts">
// Shows each side's batting, pitching and fielding lines.
import { watchDebounced } from "@vueuse/core";
import { computed } from "vue";
import { BoxScoreDocument, type PlayerFragment, type SideBoxFragment } from "#graphql";
import { useLoad } from "@/api/queries";
import { POSITIONS } from "@/cards/printed";
import { inningsPitched, surname } from "@/format";
import HelpLink from "@/tutorial/HelpLink.vue";
import LoadState from "@/ui/LoadState.vue";
import PlayerLink from "./PlayerLink.vue";
import { SIDES, sideKey } from "./record";
import { isRoomy } from "./layout";
import SideHeading from "./SideHeading.vue";
import { useGameView } from "./view";

/** A run of quick turns asks for only one box score. */
const PAUSE_MS = 300;

const view = useGameView();
const load = useLoad(BoxScoreDocument, () => view.address);
// The box score follows the state that is shown, and not the newest, so that it does not give a roll away.
watchDebounced(() => view.game.sequence, load.reload, { debounce: PAUSE_MS });

function roleLabel({ role, position }: SideBoxFragment["batting"][number]["roles"][number]): string {
  if (position) return POSITIONS[position];
  return role === "PINCH_HITTER" ? "PH" : "PR";
}

function tablesOf({ batting, pitching, fielding }: SideBoxFragment) {
  const tables = [
    {
      columns: ["Batting", "AB", "R", "H", "RBI", "HR", "BB", "SO"],
      rows: batting.map((line) => ({
        player: line.player,
        note: line.roles.map(roleLabel).join("-"),
        figures: [line.atBats, line.runs, line.hits, line.runsBattedIn, line.homeRuns, line.walks, line.strikeouts],
      })),
    },
    {
      columns: ["Pitching", "IP", "H", "R", "ER", "BB", "SO"],
      rows: pitching.map((line) => ({
        player: line.player,
        note: line.credit?.charAt(0),
        figures: [inningsPitched(line.outs), line.hits, line.runs, line.earnedRuns, line.walks, line.strikeouts],
      })),
    },
    {
      columns: ["Fielding", "PO", "A", "E", "DP"],
      rows: fielding.map((line) => ({
        player: line.player,
        note: undefined,
        figures: [line.putouts, line.assists, line.errors, line.doublePlays],
      })),
    },
  ];
  return tables.filter(({ rows }) => rows.length > 0);
}

/** Gives a line such as "Wild pitches: Gore 2, Finnegan", or nothing if nobody has any. */
function tally<Line extends { player: PlayerFragment }>(title: string, lines: Line[], count: (line: Line) => number) {
  const names = lines
    .filter((line) => count(line) > 0)
    .map((line) => surname(line.player.name) + (count(line) > 1 ? ` ${count(line)}` : ""));
  return names.length ? [`${title}: ${names.join(", ")}`] : [];
}

function notesOf({ batting, pitching, fielding, leftOnBase }: SideBoxFragment): string[] {
  return [
    ...tally("Hit by pitch", batting, (line) => line.hitByPitch),
    ...tally("Wild pitches", pitching, (line) => line.wildPitches),
    ...tally("Balks", pitching, (line) => line.balks),
    ...tally("Passed balls", fielding, (line) => line.passedBalls),
    `Left on base: ${leftOnBase}`,
  ];
}

const sides = computed(() => {
  const box = load.data?.game?.boxScore;
  return box && SIDES.map(sideKey).map((side) => ({ side, notes: notesOf(box[side]), tables: tablesOf(box[side]) }));
});
</script>

<template>
  <LoadState :of="load">
    <div v-for="{ side, notes, tables } in sides" :key="side" class="panel flex flex-col gap-2 p-3">
      <SideHeading :side />
      <table v-for="{ columns, rows } in tables" :key="columns[0]" class="stats">
        <thead>
          <tr>
            <th v-for="column in columns" :key="column" scope="col" class="not-first:w-6 roomy:not-first:w-7">
              {{ column }}
            </th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="{ player, note, figures } in rows" :key="player.rosterSlot">
            <th scope="row" class="max-w-0 py-0">
              <PlayerLink :player class="gap-1">
                <span class="truncate">{{ isRoomy ? player.name : surname(player.name) }}</span>
                <span class="shrink-0 text-xs font-normal text-muted">{{ note }}</span>
              </PlayerLink>
            </th>
            <td v-for="(figure, index) in figures" :key="index">{{ figure }}</td>
          </tr>
        </tbody>
      </table>
      <ul class="note">
        <li v-for="note in notes" :key="note">{{ note }}</li>
      </ul>
    </div>
    <HelpLink topic="box_score" class="self-center">What the columns mean</HelpLink>
  </LoadState>
</template>
