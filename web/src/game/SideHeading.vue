<script setup lang="ts">
// Names one side of a game, with links to the pages of its team and its managers.
import { computed } from "vue";
import TeamBadge from "@/franchise/TeamBadge.vue";
import { managerPath, teamPath } from "@/site/links";
import { useGameView } from "./view";

const { side } = defineProps<{ side: "home" | "away" }>();
const view = useGameView();
const team = computed(() => view.page?.[side].team);
</script>

<template>
  <div class="flex min-h-11 flex-wrap items-center gap-x-3">
    <h2 class="heading mr-auto min-w-0">
      <RouterLink v-if="team" :to="teamPath(team.id)" class="flex min-h-11 items-center gap-2 hover:underline">
        <TeamBadge :team />{{ view.game[side].name }}
      </RouterLink>
      <template v-else>{{ view.game[side].name }}</template>
    </h2>
    <span v-if="team?.managers.length" class="note -mr-1.5">Managed by</span>
    <RouterLink
      v-for="{ id, displayName } in team?.managers"
      :key="id"
      :to="managerPath(id)"
      class="link text-sm wrap-anywhere"
      >{{ displayName }}</RouterLink
    >
  </div>
</template>
