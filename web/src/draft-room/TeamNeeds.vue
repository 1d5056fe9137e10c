<script setup lang="ts">
// Lists what each team has left in a draft, and what it still needs.
import TeamBadge from "@/franchise/TeamBadge.vue";
import NeedsLine from "./NeedsLine.vue";
import { useRoom } from "./room";

const room = useRoom();
</script>

<template>
  <ul aria-label="Teams" class="rows">
    <li v-for="standing in room.draft.teams" :key="standing.team.id">
      <RouterLink :to="`/rosters/${standing.team.id}`" class="row">
        <TeamBadge :team="standing.team" />
        <div class="min-w-0 flex-1">
          <b class="block truncate">{{ standing.team.name }}</b>
          <NeedsLine :standing />
        </div>
        <span v-if="standing.team.isAutopilot" class="tag">Computer</span>
      </RouterLink>
    </li>
  </ul>
</template>
