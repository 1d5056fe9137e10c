<script setup lang="ts">
// Lists what commissioners and admins have done, and why.
import type { Pages } from "@/api/queries";
import { formatDayAndTime } from "@/format";
import PagedList from "@/ui/PagedList.vue";
import { type LogRow, actionLabel } from "./log";

defineProps<{ of: Pages<LogRow>; empty: string }>();
</script>

<template>
  <div class="flex max-w-2xl flex-col gap-3">
    <PagedList v-slot="{ item }" :of :empty>
      <div class="row">
        <div class="min-w-0 flex-1">
          <p class="font-semibold">{{ item.summary }}</p>
          <p v-if="item.reason" class="text-sm">“{{ item.reason }}”</p>
          <p class="text-xs text-muted">
            {{ actionLabel(item.action) }} · {{ item.actor?.username ?? "the server's operator" }} ·
            {{ formatDayAndTime(item.createdAt) }}
          </p>
        </div>
        <RouterLink v-if="item.page" :to="item.page" class="link shrink-0 justify-end">See</RouterLink>
      </div>
    </PagedList>
  </div>
</template>
