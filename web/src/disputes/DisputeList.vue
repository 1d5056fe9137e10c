<script setup lang="ts">
// Lists disputes, each as a link to its page.
import type { DisputeFragment } from "#graphql";
import type { Pages } from "@/api/queries";
import { enumLabel, timeAgo } from "@/format";
import PagedList from "@/ui/PagedList.vue";

defineProps<{ of: Pages<DisputeFragment>; empty: string }>();
</script>

<template>
  <PagedList v-slot="{ item }" :of :empty>
    <RouterLink :to="`/disputes/${item.id}`" class="row">
      <span class="min-w-0 flex-1 *:block *:truncate">
        <b>{{ item.team.name }}</b>
        <span class="text-sm">{{ item.reason }}</span>
        <span class="text-xs text-muted">{{ timeAgo(item.createdAt) }}</span>
      </span>
      <span class="tag" :class="{ 'bg-accent': item.status === 'OPEN' }">{{ enumLabel(item.status) }}</span>
    </RouterLink>
  </PagedList>
</template>
