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
    <RouterLink
      v-for="{ id, displayName } in team?.managers"
      :key="id"
      :to="managerPath(id)"
      class="link text-sm wrap-anywhere"
      ><span class="sr-only">Manager: </span>{{ displayName }}</RouterLink
    >
  </div>
</template>
