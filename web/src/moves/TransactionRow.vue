<script setup lang="ts">
// Shows one transaction, as a link to its team's roster.
import type { TransactionFragment } from "#graphql";
import { timeAgo } from "@/format";
import TeamBadge from "@/franchise/TeamBadge.vue";
import { describeTransaction } from "./transactions";

defineProps<{ move: TransactionFragment }>();
</script>

<template>
  <RouterLink :to="`/rosters/${move.team.id}`" class="row">
    <TeamBadge :team="move.team" />
    <span class="min-w-0 flex-1 leading-tight *:block">
      <span class="font-semibold wrap-anywhere">{{ describeTransaction(move) }}</span>
      <span class="truncate text-xs text-muted"
        >{{ move.team.name }} · year {{ move.year }} · {{ timeAgo(move.createdAt) }}</span
      >
    </span>
  </RouterLink>
</template>
