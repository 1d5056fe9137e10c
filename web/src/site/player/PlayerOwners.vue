<script setup lang="ts">
// Says who owns a player, or each copy of him.
import { computed } from "vue";
import type { LeagueFragment, PlayerProfileFragment } from "#graphql";
import { formatNumber } from "@/format";
import { playerPath, teamPath } from "../links";
import SmallBadge from "../SmallBadge.vue";

const { player, league } = defineProps<{ player: PlayerProfileFragment; league: LeagueFragment }>();

const owners = computed(() => {
  const copies = player.card ? [player.card] : player.copies.nodes;
  const teams = copies.flatMap(({ team }) => team ?? []);
  return [...new Map(teams.map((team) => [team.id, team])).values()];
});

const summary = computed(() => {
  if (league.kind === "FRANCHISE") return owners.value.length ? "" : "He is a free agent.";
  if (player.card)
    return owners.value.length ? "This page is about one copy of him." : "No team has this copy any more.";
  const { totalCount, nodes } = player.copies;
  if (!totalCount) return "No team has a copy of him.";
  const held = `This page counts all his copies. Teams have ${formatNumber(totalCount)} now`;
  return totalCount > nodes.length ? `${held}, and these got the latest:` : `${held}:`;
});
</script>

<template>
  <p v-if="summary" class="text-sm">{{ summary }}</p>
  <ul v-if="owners.length" aria-label="Owners" class="flex flex-wrap gap-x-5">
    <li v-for="team in owners" :key="team.id" class="min-w-0">
      <RouterLink
        :to="teamPath(team.id)"
        class="flex min-h-11 items-center gap-2 leading-tight font-semibold wrap-anywhere hover:underline"
      >
        <SmallBadge :team />{{ team.name }}
      </RouterLink>
    </li>
  </ul>
  <div v-if="player.card" class="flex flex-wrap gap-x-5 text-sm">
    <RouterLink :to="`/cards/${player.card.id}`" class="link">This card</RouterLink>
    <RouterLink :to="playerPath(player.template.id, league.slug)" class="link">All his copies</RouterLink>
  </div>
</template>
