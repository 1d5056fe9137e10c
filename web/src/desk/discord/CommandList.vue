<script setup lang="ts">
// Lists the bot's slash commands that a league of this kind has a use for.
import { computed } from "vue";
import type { LeagueKind } from "#graphql";

const COMMANDS: { name: string; about: string; only?: LeagueKind }[] = [
  { name: "standings", about: "The standings" },
  { name: "scores", about: "Games in play, and the latest results" },
  { name: "schedule", about: "The season's next games" },
  { name: "leaders", about: "The league's leaders" },
  { name: "team", about: "A team's record and players" },
  { name: "player", about: "A player's card and stats" },
  { name: "challenge", about: "Challenge a team, or play the computer" },
  { name: "games", about: "Play your next turn" },
  { name: "draft", about: "Pick, queue or bid in the draft", only: "FRANCHISE" },
  { name: "claim", about: "Claim a free agent", only: "FRANCHISE" },
  { name: "trades", about: "Answer your trade offers" },
];

const { leagueKind } = defineProps<{ leagueKind: LeagueKind }>();
const commands = computed(() => COMMANDS.filter(({ only }) => !only || only === leagueKind));
</script>

<template>
  <section aria-label="Commands" class="panel flex flex-col gap-2">
    <h2 class="heading">Commands</h2>
    <dl class="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1.5 text-sm">
      <template v-for="{ name, about } in commands" :key="name">
        <dt class="font-mono font-semibold">/{{ name }}</dt>
        <dd>{{ about }}</dd>
      </template>
    </dl>
    <p class="note">To play, each manager links their own Discord account in Settings.</p>
  </section>
</template>
