<script setup lang="ts">
// Shows one transaction, with links to its team and its player.
import type { TransactionFragment } from "#graphql";
import { timeAgo } from "@/format";
import TeamBadge from "@/franchise/TeamBadge.vue";
import { teamPath } from "@/site/links";
import { usePlayerPath } from "@/site/shown-league";
import { describeTransaction } from "./transactions";

defineProps<{ move: TransactionFragment }>();
const pathOfPlayer = usePlayerPath();
</script>

<template>
  <div class="row gap-2 py-1 pl-2">
    <RouterLink :to="teamPath(move.team.id)" :aria-label="move.team.name" class="shrink-0 rounded-xl p-1"
      ><TeamBadge :team="move.team"
    /></RouterLink>
    <RouterLink
      :to="move.template ? pathOfPlayer(move.template.id) : teamPath(move.team.id)"
      class="group flex min-h-11 min-w-0 flex-1 flex-col justify-center leading-tight"
    >
      <span class="font-semibold wrap-anywhere group-hover:underline">{{ describeTransaction(move) }}</span>
      <span class="truncate text-xs text-muted"
        >{{ move.team.name }} · year {{ move.year }} · {{ timeAgo(move.createdAt) }}</span
      >
    </RouterLink>
  </div>
</template>
